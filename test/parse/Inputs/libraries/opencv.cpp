#include <cuda_runtime.h>
#include <opencv2/core/cuda.hpp>
using namespace cv;
constexpr auto Up = cudaMemcpyHostToDevice, Down = cudaMemcpyDeviceToHost;
void count(const Mat &m) {
  float *d;
  cudaMalloc(&d, m.total() * sizeof(float));
  cudaMemcpy(d, m.ptr<float>(), m.rows * m.cols, Up); // warn
}
void made(float *d, int type) {
  Mat m(4, 4, type);
  cudaMemcpy(m.data, d, 16, Up); // warn
}
void flipped(cv::Mat &m, cv::cuda::GpuMat &g) {
  cudaMemcpy2D(m.data, m.step, g.data, g.step, g.cols * g.elemSize(), g.rows, Up); // warn
}
void row(cuda::GpuMat &g, int y) { cudaMemset((float *)g.data + y * g.step, 0, 4); } // warn
void right(float *d, Mat &m, cuda::GpuMat &g, int y) {
  cudaMemcpy(d, m.ptr<float>(), m.total() * m.channels() * sizeof(float), Up);
  cudaMemcpy(d, m.data, m.total() * m.elemSize(), Up);
  cudaMemcpy(d, m.data, m.step * m.rows, Up);
  cudaMemcpy(d, m.ptr<float>(y), m.cols * sizeof(float), Up);
  cudaMemcpy2D(m.data, m.step, g.data, g.step, g.cols * g.elemSize(), g.rows, Down);
  Mat over(4, 4, CV_32F, d), sized(Size(4, 4), CV_32F, d);
  cudaMemset(over.data, 0, 64);
  cudaMemset(sized.data, 0, 64);
}
