#!/bin/sh
# A Slurm cluster of three nodes for the tests, each with two CPUs and a pretend GPU. Its files go in the folder $1.
# Start it as root in new network and process namespaces. It ends, with all its jobs, when its stdin closes.
set -eu
cd "$1"
here=$PWD

# Slurm will not resolve an address until there is an interface besides loopback.
ip link set lo up
ip link add cluster type veth peer name cluster-peer
ip address add 10.99.0.1/32 dev cluster
ip link set cluster up

mungekey --create --keyfile munge.key
munged --force --key-file "$here/munge.key" --socket "$here/munge" --pid-file "$here/munge.pid" \
  --log-file "$here/munge.log" --seed-file "$here/munge.seed"

mkdir state
echo 'NodeName=n[1-3] Name=gpu File=/dev/null' > gres.conf
cat > slurm.conf <<END
ClusterName=troupe
SlurmctldHost=$(hostname -s)(127.0.0.1)
SlurmUser=root
AuthInfo=socket=$here/munge
StateSaveLocation=$here/state
SlurmctldPidFile=$here/controller.pid
SlurmdPidFile=$here/%n.pid
SlurmdSpoolDir=$here/spool-%n
SlurmdParameters=config_overrides
SchedulerParameters=batch_sched_delay=0,sched_interval=1,sched_min_interval=0
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
GresTypes=gpu
ReturnToService=2
KillWait=2
MessageTimeout=3
NodeName=n[1-3] NodeAddr=127.0.0.1,127.0.0.1,127.0.0.1 Port=[17001-17003] CPUs=2 Gres=gpu:1
PartitionName=main Nodes=n[1-3] Default=YES
END
export SLURM_CONF="$here/slurm.conf"

# The controller comes back whenever it ends, unless the file `hold` is there.
while :; do
  [ -e hold ] || slurmctld -D >> controller.log 2>&1 || true
  sleep 0.2
done &
for node in n1 n2 n3; do slurmd -D -N $node > $node.log 2>&1 & done
until [ "$(sinfo --noheader --states=idle --format=%D 2> /dev/null)" = 3 ]; do sleep 0.2; done
echo ready
cat > /dev/null
