// Decodes arguments into a C++ solver's own types, and encodes whatever it returns.
//
// It includes no standard header, because a solver may be compiled without them. So it recognizes a
// type by its members, and of the overloads that fit, the one with the highest Rank is chosen. It
// is valid C++11.
#pragma once
#pragma GCC system_header

#include "judge_runtime.h"

namespace judge_driver {

template <int level>
struct Rank : Rank<level - 1> {};
template <>
struct Rank<0> {};
typedef Rank<7> Best;

template <class T>
struct Plain {
    typedef T Type;
};
template <class T>
struct Plain<const T> : Plain<T> {};
template <class T>
struct Plain<T &> : Plain<T> {};
template <class T>
struct Plain<T &&> : Plain<T> {};

template <class T>
struct Tag {};

template <class T>
struct Never {
    static const bool value = false;
};

// `scalar` is defined only for the numbers, bool and char.
template <class T>
void scalar(Tag<T>) = delete;

inline JudgeScalar scalar(Tag<char>) {
    return JudgeScalar{JUDGE_CHAR, 1};
}

#define JUDGE_SCALAR(T)                                                                            \
    inline JudgeScalar scalar(Tag<T>) {                                                            \
        typedef T Number;                                                                          \
        return JudgeScalar{JUDGE_NUMBER(Number)};                                                  \
    }
#define JUDGE_INTEGERS(T) JUDGE_SCALAR(signed T) JUDGE_SCALAR(unsigned T)

JUDGE_SCALAR(bool)
JUDGE_SCALAR(float)
JUDGE_SCALAR(double)
JUDGE_SCALAR(long double)
JUDGE_INTEGERS(char)
JUDGE_INTEGERS(short)
JUDGE_INTEGERS(int)
JUDGE_INTEGERS(long)
JUDGE_INTEGERS(long long)
#ifdef __SIZEOF_INT128__
JUDGE_INTEGERS(__int128)
#endif

template <class Node>
auto new_node(Rank<1>) -> decltype(new Node(0)) {
    return new Node(0);
}
template <class Node>
Node *new_node(Rank<0>) {
    return new Node();
}
template <class Node>
void *make_node() {
    return new_node<Node>(Best());
}

template <class List>
void **reach_list(void *place, JudgeSize *length) {
    List &list = *static_cast<List *>(place);
    if (list.size() < *length) {
        list.resize(*length);
    }
    *length = list.size();
    return (void **)list.data();
}

// The prelude adds an overload of `layout` for each shape that the solver may have. Each is made
// from layout.hpp.tmpl, and ranked by its row.
typedef Rank<31> LastShape;

// Reading. Each overload fills a value that was just made.

template <class T>
auto judge_read(T &value, Rank<6>) -> decltype(void(scalar(Tag<T>()))) {
    judge_read_scalar(scalar(Tag<T>()), &value);
}

template <class Node>
auto judge_read(Node *&root, Rank<5>) -> decltype(void(layout(root, LastShape()))) {
    JudgeNode nodes = layout(root, LastShape());
    root = static_cast<Node *>(judge_read_nodes(&nodes));
}

// A nested list of integers.
template <class T>
auto judge_read(T &nested, Rank<5>) -> decltype(void(nested.isInteger())) {
    if (!judge_is_at_array()) {
        int integer = 0;
        judge_read(integer, Best());
        nested = T(integer);
        return;
    }
    for (JudgeSize count = judge_open_array(); count > 0; count--) {
        T item;
        judge_read(item, Best());
        nested.add(item);
    }
    judge_close_array();
}

inline void judge_read(char *&string, Rank<5>) {
    JudgeSize size = judge_open_string();
    string = new char[size + 1]();
    judge_read_string(string);
}

inline void judge_read(const char *&string, Rank<5>) {
    judge_read(const_cast<char *&>(string), Best());
}

// A string.
template <class T>
auto judge_read(T &string, Rank<5>) -> decltype(void(string.c_str())) {
    string.resize(judge_open_string());
    judge_read_string(&string[0]);
}

// A string view, whose characters last as long as the process.
template <class T>
auto judge_read(T &view, Rank<5>) -> decltype(view.remove_prefix(0)) {
    JudgeSize size = judge_open_string();
    char *bytes = new char[size + 1]();
    judge_read_string(bytes);
    view = T(bytes, size);
}

// An item of a vector<bool>.
template <class T>
auto judge_read(T &bit, Rank<5>) -> decltype(void(bit.flip()), void(bit = true)) {
    bool value = false;
    judge_read(value, Best());
    bit = value;
}

template <class T>
void read_items(T &items) {
    for (auto &&item : items) {
        judge_read(item, Best());
    }
    judge_close_array();
}

// A vector, deque or list. Swapping takes less time to compile than resizing.
template <class T>
auto judge_read(T &items, Rank<4>) -> decltype(items.pop_back()) {
    T(judge_open_array()).swap(items);
    read_items(items);
}

inline void open_array_of(JudgeSize length) {
    if (judge_open_array() != length) {
        judge_refuse_length(length);
    }
}

// An array.
template <class T>
auto judge_read(T &items, Rank<3>) -> decltype(items.fill(items[0])) {
    open_array_of(items.size());
    read_items(items);
}

// A set.
template <class T>
auto judge_read(T &items, Rank<3>) -> decltype(void(items.insert(typename T::key_type()))) {
    for (JudgeSize count = judge_open_array(); count > 0; count--) {
        typename T::key_type item{};
        judge_read(item, Best());
        items.insert(item);
    }
    judge_close_array();
}

// Lets `get<index>(tuple)` parse, so that the library's own is found.
template <int index>
void get(Tag<void>);

template <JudgeSize index, JudgeSize count>
struct Members {
    template <class T>
    static void read(T &tuple) {
        judge_read(get<index>(tuple), Best());
        Members<index + 1, count>::read(tuple);
    }
    template <class T>
    static void write(const T &tuple) {
        judge_write(get<index>(tuple), Best());
        Members<index + 1, count>::write(tuple);
    }
};
template <JudgeSize count>
struct Members<count, count> {
    template <class T>
    static void read(T &) {
    }
    template <class T>
    static void write(const T &) {
    }
};

// A pair or tuple.
template <template <class...> class Tuple, class... Types>
auto judge_read(Tuple<Types...> &tuple, Rank<2>) -> decltype(void(get<0>(tuple))) {
    open_array_of(sizeof...(Types));
    Members<0, sizeof...(Types)>::read(tuple);
    judge_close_array();
}

template <class T>
void judge_read(T &, Rank<0>) {
    static_assert(Never<T>::value, "a parameter's type is not supported");
}

// Writing.

// What a function that returns nothing returns.
struct Nothing {};

inline void judge_write(Nothing, Rank<7>) {
    judge_write_null();
}

template <class T>
auto judge_write(const T &value, Rank<6>) -> decltype(void(scalar(Tag<T>()))) {
    judge_write_scalar(scalar(Tag<T>()), &value);
}

template <class Node>
auto judge_write(Node *const &root, Rank<5>) -> decltype(void(layout(root, LastShape()))) {
    JudgeNode nodes = layout(root, LastShape());
    judge_write_nodes(&nodes, root);
}

// A nested list of integers.
template <class T>
auto judge_write(const T &nested, Rank<5>) -> decltype(void(nested.isInteger())) {
    if (nested.isInteger()) {
        judge_write(nested.getInteger(), Best());
    } else {
        judge_write(nested.getList(), Best());
    }
}

inline void judge_write(const char *string, Rank<5>) {
    if (string) {
        judge_write_string(string, __builtin_strlen(string));
    } else {
        judge_write_null();
    }
}

inline void judge_write(char *string, Rank<5>) {
    judge_write(static_cast<const char *>(string), Best());
}

// A string or a view of one.
template <class T>
auto judge_write(const T &string, Rank<5>) -> decltype(void(string.substr(0))) {
    judge_write_string(string.data(), string.size());
}

// An optional.
template <class T>
auto judge_write(const T &maybe, Rank<5>) -> decltype(void(maybe.value_or(*maybe))) {
    if (maybe) {
        judge_write(*maybe, Best());
    } else {
        judge_write_null();
    }
}

template <class T>
auto check_for_set(Tag<T>, Rank<1>) -> decltype(void(sizeof(typename T::key_type))) {
    judge_meet_set();
}
template <class T>
void check_for_set(Tag<T>, Rank<0>) {
}

// Any container.
template <class T>
auto judge_write(const T &items, Rank<4>) -> decltype(void(items.begin() != items.end())) {
    check_for_set(Tag<T>(), Best());
    judge_begin_array();
    for (const auto &item : items) {
        judge_write(item, Best());
    }
    judge_end_array();
}

// A pair or tuple.
template <template <class...> class Tuple, class... Types>
auto judge_write(const Tuple<Types...> &tuple, Rank<2>) -> decltype(void(get<0>(tuple))) {
    judge_begin_array();
    Members<0, sizeof...(Types)>::write(tuple);
    judge_end_array();
}

template <class T>
void judge_write(const T &, Rank<0>) {
    static_assert(Never<T>::value, "the answer's type is not supported");
}

// What the glue uses.

// `answer((call(), Nothing()))` writes what the call returns, or null where that is void.
template <class T>
const T &operator,(const T &value, Nothing) {
    return value;
}

template <class T>
void answer(const T &value) {
    judge_begin_answer();
    judge_write(value, Best());
    judge_end_answer();
}

// One argument, which its constructor reads from the input.
template <class Declared>
struct Argument {
    typename Plain<Declared>::Type value;

    explicit Argument(const char *name) : value() {
        judge_begin_argument(name);
        judge_read(value, Best());
    }

    // A parameter taken by value gets the argument itself, not a copy.
    Declared &&pass() {
        return static_cast<Declared &&>(value);
    }

    // For an argument that is read again after the call.
    typename Plain<Declared>::Type &keep() {
        return value;
    }
};

template <JudgeSize index, class First, class... Rest>
struct Nth : Nth<index - 1, Rest...> {};
template <class First, class... Rest>
struct Nth<0, First, Rest...> {
    typedef First Type;
};

// `decltype(argument<0>(&Class::method))` is the Argument for that parameter.
template <JudgeSize index, class Result, class... Types>
Argument<typename Nth<index, Types...>::Type> argument(Result (*)(Types...));
template <JudgeSize index, class Result, class Class, class... Types>
Argument<typename Nth<index, Types...>::Type> argument(Result (Class::*)(Types...));
template <JudgeSize index, class Result, class Class, class... Types>
Argument<typename Nth<index, Types...>::Type> argument(Result (Class::*)(Types...) const);

} // namespace judge_driver
