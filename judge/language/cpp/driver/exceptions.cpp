// Reports an uncaught exception in the reply.
#include <cxxabi.h>
#include <exception>
#include <new>
#include <typeinfo>

#include "judge_internal.h"

namespace {

const char *name_of(const std::type_info *type) {
    int status = 0;
    const char *name = abi::__cxa_demangle(type->name(), nullptr, nullptr, &status);
    return name ? name : type->name();
}

const char *current_exception_name() {
    return name_of(abi::__cxa_current_exception_type());
}

void report_classes(const std::type_info *type) {
    judge_write_thrown(name_of(type));
    if (const auto *single = dynamic_cast<const abi::__si_class_type_info *>(type)) {
        report_classes(single->__base_type);
    } else if (const auto *several = dynamic_cast<const abi::__vmi_class_type_info *>(type)) {
        const abi::__base_class_type_info *bases = several->__base_info;
        for (unsigned i = 0; i < several->__base_count; i++) {
            report_classes(bases[i].__base_type);
        }
    }
}

std::terminate_handler library_handler;

void report_termination() {
    if (abi::__cxa_current_exception_type()) {
        report_classes(abi::__cxa_current_exception_type());
    }
    // A debug build lets the process abort, and the sanitizer then shows where it threw.
    if (JUDGE_DEBUG) {
        library_handler();
    }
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

__attribute__((constructor(101))) void catch_exceptions() {
    library_handler = std::set_terminate(report_termination);
}

} // namespace
