#!/usr/bin/env bash
# Runs Brink over TCP on four hosts, each a network namespace with its own host name.
# shellcheck source=tests/cluster/common.sh
source "$(dirname "$0")/common.sh"
isolate mount hostname

mount -t tmpfs none /run
hostname login
ip link add switch type bridge
ip address add 10.0.0.100/24 dev switch
ip link set switch up
printf '127.0.0.1 localhost\n10.0.0.100 login\n' >hosts
for n in 1 2 3 4; do
  ip netns add "host$n"
  ip link add "port$n" type veth peer name eth0 netns "host$n"
  ip link set "port$n" master switch up
  ip -n "host$n" address add "10.0.0.$n/24" dev eth0
  ip -n "host$n" link set eth0 up
  ip -n "host$n" link set lo up
  echo "10.0.0.$n host$n" >>hosts
done
mount --bind hosts /etc/hosts

# Stands in for ssh.
cat >enter-host <<'SCRIPT'
#!/bin/sh
host=$1
shift
exec ip netns exec "$host" unshare --uts sh -c "hostname $host; $*"
SCRIPT
chmod +x enter-host
export OMPI_MCA_plm_rsh_agent=$work/enter-host PRTE_MCA_plm_ssh_agent=$work/enter-host
export OMPI_MCA_plm_rsh_no_tree_spawn=1 PRTE_MCA_plm_ssh_no_tree_spawn=1
on_hosts=("$mpiexec" --host "host1:2,host2:2,host3:2,host4:2" --map-by node --bind-to none
  --mca pml ob1 --mca btl "tcp,self")

"${on_hosts[@]}" -n 8 "$BRINK" "${search[@]}" >summary.json
expect_summary summary.json 8 4

# A graph large enough to fill the sockets' buffers gives the table that it gives on one rank.
# It has more rows than one rank formats at a time.
large=(bfs kronecker:16 --validate --output)
"$mpiexec" -n 1 "$BRINK" "${large[@]}" one.csv

# Hosts may share the folder by NFS, so only rank 0 writes. The others here cannot.
cat >read-only-but-root <<'SCRIPT'
#!/bin/sh
[ "$OMPI_COMM_WORLD_RANK" = 0 ] || ulimit -f 0
exec "$@"
SCRIPT
chmod +x read-only-but-root
write_from_one_host() { "${on_hosts[@]}" -n 4 "$work/read-only-but-root" "$BRINK" "$@"; }
write_from_one_host "${large[@]}" "$work/four.csv" --grid 2x2
cmp four.csv one.csv
write_from_one_host convert kronecker:16 --output "$work/four.brink"
"$mpiexec" -n 1 "$BRINK" bfs four.brink --output again.csv
cmp again.csv one.csv
write_from_one_host betweenness road:4 --checkpoint "$work/saved" --checkpoint-every 0 2>notes
grep -q 'saved in' notes
