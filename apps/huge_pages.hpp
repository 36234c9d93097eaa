#pragma once

namespace boulevard {

/// For a program that will not step a simulation. Huge pages pay off in the tick, but each must be cleared
/// whole when first touched, which on a virtual machine can cost an import more than they save it. Freed
/// memory is then kept for the next stage, since each small page costs a fault to get back.
void forgo_huge_pages();

}  // namespace boulevard
