#include "long_job.hpp"

#include <algorithm>
#include <array>
#include <csignal>
#include <numeric>
#include <set>

#include "brink/algorithms/fingerprint.hpp"
#include "brink/graph/lookup.hpp"
#include "brink/io/output_file.hpp"
#include "brink/profile/region.hpp"

namespace brink::app {
namespace {

enum Request : int { none, save, save_and_stop };
volatile std::sig_atomic_t signalled = none;

void on_signal(int signal) {
  if (signalled != save_and_stop) signalled = signal == SIGTERM ? save_and_stop : save;
}

CheckpointOptions with_path(CheckpointOptions options, const Settings& settings) {
  if (!(options.interval >= 0)) throw InputError("--checkpoint-every must be 0 or more seconds");
  const bool output_is_a_file = !settings.output.empty() && !settings.output.starts_with("/dev/");
  if (options.path.empty() && output_is_a_file) options.path = settings.output + ".checkpoint";
  if (options.path.empty() && options.resume)
    throw InputError("--resume needs --checkpoint or --output");
  return options;
}

/// Whether there is work to resume. Refuses what would lose work, or could not save it.
bool check_before_loading(const Job& job, const CheckpointOptions& options) {
  // The scheduler's warning must not end a job that has nothing to save yet.
  std::signal(SIGUSR1, on_signal);
  if (options.path.empty()) return false;
  if (options.path == job.settings().output)
    throw InputError(options.path + " is named for two outputs");
  const OutputFile trial(job.comm(), options.path, job.settings().inputs());
  const bool exists = checkpoint_exists(job.comm(), options.path);
  if (exists && !options.resume) {
    throw InputError(options.path + " holds unfinished work: add --resume, or remove it");
  }
  if (!exists && options.resume)
    job.note(options.path + " does not exist, so the job starts afresh");
  return exists;
}

std::uint64_t hash_of(const std::string& command, const std::vector<VertexNumber>& sources) {
  std::uint64_t hash = 0;
  for (const char letter : command) hash = scramble(hash ^ static_cast<std::uint64_t>(letter));
  for (const VertexNumber source : sources) hash = scramble(hash ^ source);
  return hash;
}

}  // namespace

std::vector<Option> CheckpointOptions::declared() {
  return {{"--checkpoint", &path, "Save finished work here; by default beside the output"},
          {"--checkpoint-every", &interval, "Seconds between saves"},
          {"--resume", &resume, "Continue from the checkpoint"}};
}

LongJob::LongJob(Job& job, const std::string& command, const CheckpointOptions& options)
    : job_(job),
      options_(with_path(options, job.settings())),
      resuming_(check_before_loading(job, options_)),
      graph_(job.load()) {
  std::vector<VertexNumber> numbers;
  if (job.settings().chooses_sources()) {
    chosen_ = job.sources();
    std::set<GlobalVertex> distinct;
    chosen_->population -= std::erase_if(
        chosen_->vertices, [&](GlobalVertex v) { return !distinct.insert(v).second; });
    numbers = numbers_of(graph_, chosen_->vertices);
  }
  total_ = chosen_ ? numbers.size() : graph_.ids().size();
  if (options_.path.empty()) return;
  const Region region("checkpoint");
  header_ = {.graph = fingerprint(graph_), .task = hash_of(command, numbers), .done = 0};
}

double LongJob::sampling_factor() const {
  return chosen_ ? static_cast<double>(chosen_->population) / static_cast<double>(total_) : 1;
}

std::vector<double> LongJob::restore(std::size_t width, double initial) {
  std::vector<double> values(width * job_.exported().numbers().size(), initial);
  if (resuming_) {
    const Region region("checkpoint");
    header_.done = read_checkpoint(job_.comm(), options_.path, header_, values);
    job_.note("resuming at " + std::to_string(header_.done) + " of " + std::to_string(total_));
  }
  return values;
}

std::vector<GlobalVertex> LongJob::next_batch(std::size_t size) {
  std::vector<GlobalVertex> batch;
  while (batch.size() < size && header_.done < total_) {
    std::vector<VertexNumber> places(std::min(size - batch.size(), total_ - header_.done));
    std::iota(places.begin(), places.end(), header_.done);
    header_.done += places.size();
    if (chosen_) {
      for (const std::uint64_t place : places) batch.push_back(chosen_->vertices[place]);
    } else {
      std::ranges::remove_copy(vertices_numbered(graph_, places), std::back_inserter(batch),
                               no_vertex);
    }
  }
  return batch;
}

double LongJob::run(std::size_t batch_size,
                    const std::function<void(std::span<const GlobalVertex>)>& work,
                    const std::function<std::vector<double>()>& state) {
  using Clock = std::chrono::steady_clock;
  const bool saves = !options_.path.empty();
  if (saves) std::signal(SIGTERM, on_signal);
  double seconds = 0;
  for (auto last_save = Clock::now(); header_.done < total_;) {
    seconds += job_.timed("search", [&] { work(next_batch(batch_size)); });
    const int heard = signalled;
    const bool overdue =
        std::chrono::duration<double>(Clock::now() - last_save).count() >= options_.interval;
    const auto request =
        job_.comm().max<std::uint64_t>(std::max<int>(heard, overdue ? save : none));
    if (request == none || header_.done == total_) continue;

    const std::string progress =
        std::to_string(header_.done) + " of " + std::to_string(total_) + " done";
    if (saves) {
      const Region region("checkpoint");
      write_checkpoint(job_.comm(), options_.path, header_, state());
    }
    if (request == save_and_stop)
      throw Error("stopped with " + progress + ", saved in " + options_.path);
    job_.note(saves ? progress + ", saved in " + options_.path : progress);
    if (signalled == save) signalled = none;
    last_save = Clock::now();
  }
  std::signal(SIGTERM, SIG_DFL);
  return seconds;
}

void LongJob::finish() {
  job_.commit();
  if (!options_.path.empty()) remove_checkpoint(job_.comm(), options_.path);
}

}  // namespace brink::app
