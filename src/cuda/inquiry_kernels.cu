#include "cuda/kernels.cuh"
#include "motion/inquiries.hpp"

namespace boulevard {

void add_inquiry_kernels(Kernels& kernels) { add_kernels(InquiryPhases{}, kernels); }

}  // namespace boulevard
