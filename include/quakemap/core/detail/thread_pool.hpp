#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <cstddef>
#include <functional>
#include <memory>
#include <mutex>
#include <thread>
#include <vector>

namespace quakemap::detail {

class ThreadPool {
public:
  using Task = std::function<void(std::size_t)>;

  explicit ThreadPool(unsigned helpers) : most_helpers_(helpers) {}
  ThreadPool(const ThreadPool&) = delete;
  ThreadPool& operator=(const ThreadPool&) = delete;

  ~ThreadPool() {
    publish(nullptr);
    for (std::thread& helper : helpers_) helper.join();
  }

  void run(std::size_t count, const Task& task) {
    if (busy_.exchange(true)) {
      for (std::size_t i = 0; i < count; ++i) task(i);
      return;
    }
    const auto job = std::make_shared<Job>(count, task);
    const Finish finish{*this, *job};
    publish(job);
    while (helpers_.size() < most_helpers_ && helpers_.size() + 1 < count) {
      helpers_.emplace_back([this] { serve(); });
    }
    job->work();
  }

private:
  struct Job {
    Job(std::size_t tasks, const Task& function) : count(tasks), task(function) {}

    void work() {
      for (std::size_t i = next++; i < count; i = next++) task(i);
    }

    const std::size_t count;
    const Task& task;
    std::atomic<std::size_t> next = 0;
    std::atomic<unsigned> helpers = 0;
  };

  /// Blocks run() until the worker threads have left its task, even if the task throws.
  struct Finish {
    ThreadPool& pool;
    Job& job;

    ~Finish() {
      job.next = job.count;
      pool.wait_until([this] { return job.helpers == 0; });
      pool.busy_ = false;
    }
  };

  /// Waking a sleeping core takes as long as a small job does, so this polls for a moment first.
  template <class Condition> void wait_until(Condition condition) {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::milliseconds(1);
    while (!condition() && std::chrono::steady_clock::now() < deadline) std::this_thread::yield();
    std::unique_lock lock(mutex_);
    changed_.wait(lock, condition);
  }

  /// A null job tells the worker threads to exit.
  void publish(std::shared_ptr<Job> job) {
    const std::lock_guard lock(mutex_);
    job_ = std::move(job);
    ++generation_;
    changed_.notify_all();
  }

  void serve() {
    for (std::size_t seen = 0;;) {
      wait_until([&] { return generation_ != seen; });
      std::unique_lock lock(mutex_);
      seen = generation_;
      const std::shared_ptr<Job> job = job_;
      if (!job) return;
      ++job->helpers;
      lock.unlock();
      job->work();
      lock.lock();
      --job->helpers;
      changed_.notify_all();
    }
  }

  unsigned most_helpers_;
  std::vector<std::thread> helpers_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::shared_ptr<Job> job_;
  std::atomic<std::size_t> generation_ = 0;
  std::atomic<bool> busy_ = false;
};

} // namespace quakemap::detail
