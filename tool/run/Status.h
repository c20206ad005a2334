// The account of what was analysed.
#ifndef CUDATIDY_RUN_STATUS_H
#define CUDATIDY_RUN_STATUS_H

#include "run/Reading.h"

namespace cudatidy {

/// Adds to the report of a file what one parse of it showed.
void report(const Reading &Parse, FileReport &Report);

/// As in `-DA -DB=2`.
std::string spell(const Setting &How);

/// Lowers the status to \p Status if that is worse, and adds to the reason.
void addReason(FileReport &Report, FileReport::StatusType Status,
               const llvm::Twine &Reason);

/// As Clang prints it, less the severity.
std::string describe(const ParseError &Error);

} // namespace cudatidy

#endif
