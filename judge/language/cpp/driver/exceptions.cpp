// Reports an uncaught exception in the reply.
#include <cxxabi.h>
#include <exception>
#include <new>
#include <typeinfo>

#include "judge_internal.h"

namespace {

const char *current_exception_name() {
    const char *mangled = abi::__cxa_current_exception_type()->name();
    int status = 0;
    const char *name = abi::__cxa_demangle(mangled, nullptr, nullptr, &status);
    return name ? name : mangled;
}

void report_termination() {
    if (!abi::__cxa_current_exception_type()) {
        judge_fail('!', "std::terminate was called");
    }
    try {
        throw;
    } catch (const std::exception &exception) {
        if (typeid(exception) == typeid(std::bad_alloc)) {
            judge_fail('M', "%s", "");
        }
        judge_fail('!', "uncaught %s: %s", current_exception_name(), exception.what());
    } catch (const char *message) {
        judge_fail('!', "uncaught exception: %s", message);
    } catch (...) {
        judge_fail('!', "uncaught %s", current_exception_name());
    }
}

// A debug build lets the process abort instead, and the sanitizer then shows where it threw.
__attribute__((constructor(101))) void catch_exceptions() {
    if (!JUDGE_DEBUG) {
        std::set_terminate(report_termination);
    }
}

} // namespace
