#include "long_job.hpp"

#include <algorithm>
#include <numeric>

#include "brink/algorithms/fingerprint.hpp"
#include "brink/graph/lookup.hpp"
#include "brink/profile/region.hpp"
#include "save_schedule.hpp"
#include "signals.hpp"

namespace brink::app {
namespace {

/// Opens the checkpoint, if there is to be one, so that no other job can until this one ends.
std::optional<OutputFile> open_checkpoint(const Job& job, const CheckpointOptions& options) {
  // The scheduler's warning must not end a job that has nothing to save yet.
  catch_save_signal();
  if (!(options.interval >= 0)) throw InputError("--checkpoint-every must be 0 or more seconds");
  const std::string& output = job.settings().output;
  const bool output_is_regular = !output.empty() && job.files().is_regular_output(output);
  const std::string path =
      options.path.empty() && output_is_regular ? output + ".checkpoint" : options.path;
  if (path.empty()) {
    if (options.resume) throw InputError("--resume needs --checkpoint, or a file as --output");
    return std::nullopt;
  }
  job.files().add(path, RunFiles::Use::output, "the checkpoint");
  if (!job.files().is_regular_output(path)) {
    throw InputError(path + " cannot be a checkpoint, which must be a regular file");
  }
  return OutputFile(job.comm(), path, output_is_regular ? output : "");
}

/// Whether there is work to resume. Refuses what would lose work.
bool has_work_to_resume(const Job& job, const std::string& path, bool resume) {
  const bool exists = checkpoint_exists(job.comm(), path);
  if (exists && !resume) {
    throw InputError(path + " holds unfinished work: add --resume, or remove it");
  }
  if (!exists && resume) job.note(path + " does not exist, so the job starts afresh");
  return exists;
}

std::uint64_t hash_of(const std::string& command, const std::vector<VertexNumber>& sources) {
  std::uint64_t hash = 0;
  for (const char letter : command)
    hash = detail::scramble(hash ^ static_cast<std::uint64_t>(letter));
  for (const VertexNumber source : sources) hash = detail::scramble(hash ^ source);
  return hash;
}

}  // namespace

std::vector<Option> CheckpointOptions::declared() {
  return {{"--checkpoint", &path, "Save finished work here; by default beside the output"},
          {"--checkpoint-every", &interval, "Seconds between saves"},
          {"--resume", &resume, "Continue from the checkpoint"}};
}

LongJob::LongJob(Job& job, const std::string& command, const CheckpointOptions& options,
                 double cost)
    : job_(job),
      options_(options),
      checkpoint_(open_checkpoint(job, options)),
      resuming_(checkpoint_ && has_work_to_resume(job, checkpoint_->path(), options.resume)),
      graph_(job.load()) {
  const bool all = !job.settings().chooses_sources();
  job.expect_searches(cost * static_cast<double>(all ? graph_.vertex_count() : job.source_count()));
  std::vector<VertexNumber> numbers;
  if (!all) {
    chosen_ = job.sources();
    numbers = numbers_of(graph_, chosen_->vertices);
  }
  total_ = chosen_ ? numbers.size() : graph_.ids().size();
  if (!checkpoint_) return;
  const Region region("checkpoint");
  header_ = {.graph = fingerprint(graph_), .task = hash_of(command, numbers), .done = 0};
}

std::uint64_t LongJob::source_count() const { return chosen_ ? total_ : graph_.vertex_count(); }

double LongJob::sampling_factor() const {
  return chosen_ ? static_cast<double>(chosen_->population) / static_cast<double>(total_) : 1;
}

std::string LongJob::progress() {
  std::uint64_t done = header_.done;
  if (!chosen_) {
    // Not every vertex number is a vertex.
    const std::vector<VertexNumber>& own = job_.exported().numbers();
    done = job_.comm().sum<std::uint64_t>(std::ranges::lower_bound(own, done) - own.begin());
  }
  return std::to_string(done) + " of " + std::to_string(source_count());
}

std::vector<double> LongJob::restore(std::size_t width, double initial) {
  std::vector<double> values(width * job_.exported().numbers().size(), initial);
  if (resuming_) {
    const Region region("checkpoint");
    header_.done = read_checkpoint(job_.comm(), checkpoint_->path(), header_, values);
    job_.note("resuming at " + progress());
  }
  return values;
}

std::vector<GlobalVertex> LongJob::take_batch(std::size_t size, std::uint64_t& next) const {
  std::vector<GlobalVertex> batch;
  while (batch.size() < size && next < total_) {
    std::vector<VertexNumber> places(std::min(size - batch.size(), total_ - next));
    std::iota(places.begin(), places.end(), next);
    next += places.size();
    if (chosen_) {
      for (const std::uint64_t place : places) batch.push_back(chosen_->vertices[place]);
    } else {
      std::ranges::remove_copy(vertices_numbered(graph_, places), std::back_inserter(batch),
                               no_vertex);
    }
  }
  return batch;
}

std::string LongJob::save(const State& state) {
  if (!checkpoint_) return progress() + " done";
  const Region region("checkpoint");
  write_checkpoint(job_.comm(), *checkpoint_, header_, state());
  return progress() + " done, saved in " + checkpoint_->path();
}

double LongJob::run(std::size_t batch_size, const Work& work, const State& state) {
  const Comm& comm = job_.comm();
  SaveSchedule schedule(options_.interval);
  std::optional<StopSignals> stop_signals;
  StopRequested stop;
  if (checkpoint_) {
    stop_signals.emplace();
    stop = [&] {
      schedule.could_stop();
      return stop_requested();
    };
  }
  double seconds = 0;
  try {
    while (header_.done < total_) {
      std::uint64_t next = header_.done;
      seconds += job_.timed("search", [&] {
        const std::vector<GlobalVertex> batch = take_batch(batch_size, next);
        if (!batch.empty()) work(batch, stop);
      });
      header_.done = next;
      // A signal while the output is being written ends the job at once, so save much work first.
      const bool due = header_.done < total_ ? take_save_request() || schedule.is_due()
                                             : checkpoint_ && schedule.unsaved_seconds() > 1;
      if (comm.any(due)) schedule.save([&] { job_.note(save(state)); });
    }
    stop_signals.reset();
    if (comm.any(stop_requested())) throw Interrupted();
  } catch (const Interrupted&) {
    throw Error("stopped with " + save(state));
  }
  return seconds;
}

void LongJob::finish() {
  job_.commit();
  if (checkpoint_) remove_checkpoint(job_.comm(), checkpoint_->path());
}

}  // namespace brink::app
