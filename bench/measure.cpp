// measure REPORT COMMAND...: runs the command, and writes its wall time, CPU time and peak memory to REPORT.
// A child's peak memory starts at its parent's, so the parent has to be much smaller than Python.
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <cstdio>

namespace {

double seconds(const timeval& time) {
  return static_cast<double>(time.tv_sec) + (static_cast<double>(time.tv_usec) / 1e6);
}

}  // namespace

int main(int count, char** words) {
  if (count < 3) return 2;
  const auto started = std::chrono::steady_clock::now();
  const pid_t child = ::fork();
  if (child == 0) {
    ::execvp(words[2], words + 2);
    std::perror(words[2]);
    ::_exit(127);
  }
  int status = 0;
  rusage usage{};
  if (child < 0 || ::wait4(child, &status, 0, &usage) < 0) return 1;
  const std::chrono::duration<double> wall = std::chrono::steady_clock::now() - started;
  std::FILE* report = std::fopen(words[1], "w");
  if (report == nullptr) return 1;
  std::fprintf(report, "%f %f %ld\n", wall.count(), seconds(usage.ru_utime) + seconds(usage.ru_stime),
               usage.ru_maxrss * 1024);
  std::fclose(report);
  return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}
