#include <Eigen/Core>
#include <cuda_runtime.h>
constexpr auto Up = cudaMemcpyHostToDevice;
void count(float *d, const Eigen::MatrixXf &m) { cudaMemcpy(d, m.data(), m.size(), Up); } // warn
void wide(double *d, Eigen::Matrix<float, 3, 1> &v) { cudaMemcpy(d, v.data(), v.size() * sizeof(double), Up); } // warn
void right(float *d, Eigen::VectorXf &v, Eigen::Matrix<float, 2, 1> point, Eigen::Matrix<float, 4, 4> *card) {
  cudaMemcpy(d, v.data(), v.rows() * v.cols() * sizeof(float), Up);
  cudaMemcpy(d, &point, sizeof point, Up);
  cudaMemcpy(card->data(), v.data(), 16 * sizeof(float), Up);
  const auto n = v.size();
  v.resize(2 * n);
  cudaMemcpy(d, v.data(), 2 * n * sizeof(float), Up);
}
