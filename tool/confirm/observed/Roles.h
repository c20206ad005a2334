// The names under which the observer logs what the API table describes.
#ifndef CUDATIDY_CONFIRM_OBSERVED_ROLES_H
#define CUDATIDY_CONFIRM_OBSERVED_ROLES_H

#include "api/Api.h"

namespace cudatidy::observed {

struct LoggedRole {
  api::Role Means;
  llvm::StringLiteral Name;
  /// The member of the observer's Arguments that reads it.
  llvm::StringLiteral Reader = "number";
};

/// The names are part of the observations' format.
inline constexpr LoggedRole LoggedRoles[] = {
    {api::Role::Dst, "Dst", "address"},
    {api::Role::Src, "Src", "address"},
    {api::Role::DstHost, "DstHost", "address"},
    {api::Role::SrcHost, "SrcHost", "address"},
    {api::Role::DstArray, "DstArray"},
    {api::Role::SrcArray, "SrcArray"},
    {api::Role::DstType, "DstType"},
    {api::Role::SrcType, "SrcType"},
    {api::Role::DstPitch, "DstPitch"},
    {api::Role::SrcPitch, "SrcPitch"},
    {api::Role::DstRows, "DstRows"},
    {api::Role::SrcRows, "SrcRows"},
    {api::Role::DstX, "DstX"},
    {api::Role::SrcX, "SrcX"},
    {api::Role::DstY, "DstY"},
    {api::Role::SrcY, "SrcY"},
    {api::Role::DstZ, "DstZ"},
    {api::Role::SrcZ, "SrcZ"},
    {api::Role::Width, "Width"},
    {api::Role::Height, "Height"},
    {api::Role::Depth, "Depth"},
    {api::Role::Kind, "Kind"},
    {api::Role::Value, "Value"},
    {api::Role::ElementBytes, "ElementBytes"},
    {api::Role::TensorType, "TensorType"},
    {api::Role::Bits, "Bits"},
    {api::Role::Format, "Format"},
    {api::Role::Channels, "Channels"},
    {api::Role::Flags, "Flags"},
    {api::Role::Count, "Count"},
    {api::Role::Stream, "Stream"},
    {api::Role::Mark, "Mark"},
    {api::Role::OutPointer, "OutPointer", "result"},
    {api::Role::OutPitch, "OutPitch", "result"},
    {api::Role::Fields, "Fields", "fields"},
};

/// The traits that a struct adds to its call.
inline constexpr std::pair<api::Trait, llvm::StringLiteral> LoggedTraits[] = {
    {api::ArrayCountsElements, "ArrayCountsElements"},
    {api::WidthInElements, "WidthInElements"},
    {api::PitchInElements, "PitchInElements"},
    {api::ZeroMeansPacked, "ZeroMeansPacked"},
};

/// The rows of the API table as observer/calls.awk reads them.
std::string watchedRows();
/// The observer's structs.inc.
std::string watchedStructs();

} // namespace cudatidy::observed

#endif
