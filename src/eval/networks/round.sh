#!/bin/sh
# round.sh GAME SEED [EARLIER.games...]: makes GAME.net in the working folder, by one more round from
# the built-in network. The games of the round before help too, if they were kept.
set -eu
game=$1 seed=$2
shift 2
here=$(dirname "$0")
start=$here/$game.net

play() {
  laufer selfplay --variant "$game" --network "$start" --threads 1 --resume "$@"
}
train() { laufer train "$game.games" --threads 1 "$@"; }

# mature NODES MEN [EARLIER.games...]: a short horizon on all the games, and then a long one on those with results.
mature() {
  nodes=$1 men=$2
  shift 2
  play --games 25000 --nodes "$nodes" --seed "$seed" --out "$game.games"
  play --games 100000 --nodes "$nodes" --seed "1$seed" --down-to "$men" --out "$game.middle.games"
  train "$game.middle.games" "$@" --from "$start" --epochs 3 --rate 0.001 --feature-rate 2 --anchor 3 \
    --decay 0 --calm 1 --score-weight 0.3 --horizon 8 --clip 0.03 --out "$game.1.net"
  train --from "$game.1.net" --epochs 2 --rate 0.0002 --anchor 80 \
    --decay 0 --calm 1 --score-weight 0.7 --horizon 120 --out "$game.net"
}

# young GAMES [EARLIER.games...]: several targets learn from the same games, and their mean cancels some of the luck.
young() {
  play --games "$1" --nodes 120 --seed "$seed" --out "$game.games"
  shift
  # Networks of one descent make different errors, so their mean is a better start than the teacher.
  case $game in
    modern-courier) kin="$game reformed-courier albers-courier" ;;
    reformed-courier) kin="$game modern-courier albers-courier" ;;
    chess) kin="$game modern-courier" ;;
    *) kin= ;;
  esac
  for relative in $kin; do set -- "$@" --from "$here/$relative.net"; done
  set -- "$@" --from "$start" --decay 15
  train "$@" --rate 0.0004 --score-weight 0.5 --horizon 3 --out "$game.1.net"
  train "$@" --rate 0.0003 --score-weight 0.5 --horizon 6 --idle 0.3 --clip 0.1 --seed 2 --out "$game.2.net"
  train "$@" --rate 0.0008 --feature-rate 0.5 --score-weight 0.85 --horizon 3 --seed 3 --out "$game.3.net"
  # With no rate it only takes the mean.
  train --epochs 1 --rate 0 --from "$game.1.net" --from "$game.2.net" --from "$game.3.net" --out "$game.net"
}

case $game in
  courier) mature 300 23 "$@" ;;
  shatranj | long-assize) mature 400 15 "$@" ;;
  chess) young 50000 "$@" ;;
  modern-courier) young 25000 "$@" ;;
  *) young 30000 "$@" ;;
esac
