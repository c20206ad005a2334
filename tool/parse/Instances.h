// Code that turns run-time switches into template arguments makes thousands of
// instances of one function, and they take most of its parse.
#ifndef CUDATIDY_PARSE_INSTANCES_H
#define CUDATIDY_PARSE_INSTANCES_H

#include <memory>

namespace clang {
class ASTConsumer;
} // namespace clang

namespace cudatidy {

/// Leaves all but the first instances of such a function without a body, unless
/// it makes a call that is checked.
std::unique_ptr<clang::ASTConsumer> limitInstances();

} // namespace cudatidy

#endif
