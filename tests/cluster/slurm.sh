#!/usr/bin/env bash
# Starts a private Slurm on loopback, and submits the scripts in apps/batch to it.
# shellcheck source=tests/cluster/common.sh
source "$(dirname "$0")/common.sh"
isolate munged mungekey slurmctld slurmd sbatch srun

# Slurm resolves no address, not even loopback's, on a host that has no other.
ip link add spare type bridge
ip address add 10.0.0.1/24 dev spare
ip link set spare up
hostname localhost

chmod 755 .
mkdir state spool
export SLURM_CONF=$work/slurm.conf
cat >"$SLURM_CONF" <<CONFIGURATION
ClusterName=test
SlurmctldHost=localhost(127.0.0.1)
SlurmUser=root
AuthInfo=socket=$work/munge.socket
StateSaveLocation=$work/state
SlurmdSpoolDir=$work/spool
TmpFS=$work
SlurmctldPidFile=$work/slurmctld.pid
SlurmdPidFile=$work/slurmd.pid
SlurmctldLogFile=$work/slurmctld.log
SlurmdLogFile=$work/slurmd.log
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0
SlurmdParameters=config_overrides
ReturnToService=2
NodeName=localhost NodeAddr=127.0.0.1 CPUs=4
PartitionName=test Nodes=localhost Default=YES State=UP
CONFIGURATION

mungekey --create --keyfile "$work/munge.key"
munged --key-file "$work/munge.key" --socket "$work/munge.socket" --pid-file "$work/munge.pid" \
  --log-file "$work/munge.log" --seed-file "$work/munge.seed"
slurmctld
slurmd

# submit OPTIONS SCRIPT ARGUMENTS... leaves the job's standard output in job.out.
submit() {
  local options
  read -ra options <<<"$1"
  rm -f job.out
  timeout 90 sbatch --wait --output=job.out --error=job.log "${options[@]}" \
    "$project/apps/batch/$2" "${@:3}" || { tail -n 20 ./*.log && return 1; }
}

submit --ntasks=4 cpu.sbatch "${search[@]}"
expect_summary job.out 4 1
submit "--ntasks=2 --cpus-per-task=2" threads.sbatch "${search[@]}"
expect_summary job.out 2 1
submit --ntasks=2 scaling.sbatch "${search[@]:0:4}"
expect_summary scaling-*/summary-2.json 2 1
expect_summary scaling-*/summary-1.json 1 1
test -s scaling-*/profile-2.json
rm -r scaling-*

# Each script uses the launcher that it is given. This one leaves a mark.
printf '#!/bin/sh\ntouch launched\nexec "$@"\n' >marked
chmod +x marked
submit_marked() { BRINK_LAUNCHER="$work/marked $mpiexec" submit "$@" && rm launched; }
for script in cpu threads; do
  submit_marked "--ntasks=3 --cpus-per-task=1" $script.sbatch "${search[@]}"
  expect_summary job.out 3 1
done
submit_marked --ntasks=3 resumable.sbatch unused betweenness road:4
# Without --ntasks, Slurm leaves SLURM_NTASKS unset.
submit_marked --nodes=1 scaling.sbatch "${search[@]:0:4}"
expect_summary scaling-*/summary-4.json 4 1
# This Slurm has no GPU to allocate.
BRINK_LAUNCHER="$work/marked $mpiexec -n 1" SLURM_CPUS_PER_TASK=1 \
  bash "$project/apps/batch/gpu.sbatch" "${search[@]}" >job.out
rm launched
expect_summary job.out 1 1

# srun copies standard input to every task, and stalls once one of them is some megabytes behind.
"$BRINK" generate uniform --scale 17 --output large.el >/dev/null
for tasks in 1 3; do
  timeout 60 srun --mpi=pmix -n $tasks "$BRINK" info - --json <large.el >job.out
  grep -q '"edges":2097152,' job.out
done

# With no PMI that this MPI knows, the tasks must not run as separate copies.
if timeout 60 srun --mpi=none -n 3 "$BRINK" "${search[@]}" --output copies.csv >job.out; then
  exit 1
fi
test ! -e copies.csv

# Polls a command for up to a minute.
await() {
  for _ in {1..300}; do
    "$@" 2>/dev/null && return
    sleep 0.2
  done
  tail -n 20 ./*.log
  return 1
}

queue_is_empty() { [[ -z $(squeue --noheader) ]]; }

both_ranks_catch_usr1() {
  [[ $(grep -lzP '(?s)^Name:\tbrink\n.*SigCgt:\t\w{13}[2367abef]' /proc/[0-9]*/status | wc -l) == 2 ]]
}

# The warning signal gets from the batch script to the ranks, and a second submission resumes.
long_job=(sbatch --parsable --ntasks=2 --output=long.log "$project/apps/batch/resumable.sbatch"
  saved betweenness road:16 --checkpoint-every 1000)
job=$("${long_job[@]}")
await both_ranks_catch_usr1
scancel --batch --signal=USR1 "$job"
await test -e saved
scancel "$job"
job=$("${long_job[@]}")
await grep resuming long.log
scancel "$job"
await queue_is_empty
