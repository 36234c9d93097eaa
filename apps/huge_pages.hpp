#pragma once

namespace boulevard {

/// For a program that will not step a simulation. Huge pages pay off in the tick, but each must be cleared
/// whole when first touched, which on a virtual machine can cost an import more than they save it.
void forgo_huge_pages();

}  // namespace boulevard
