#!/bin/sh
# round.sh GAME SEED [EARLIER.games...]: makes GAME.net in the working folder, by one more round from
# the built-in network. Several targets learn from the same games, and their mean cancels some of the
# luck. The games of the round before help too, if they were kept.
set -eu
game=$1 seed=$2
shift 2
here=$(dirname "$0")
start=$here/$game.net

case $game in
  courier) games=23000 nodes=300 ;;
  shatranj | long-assize) games=25000 nodes=400 ;;
  chess) games=50000 nodes=120 ;;
  modern-courier) games=25000 nodes=120 ;;
  *) games=30000 nodes=120 ;;
esac
laufer selfplay --variant "$game" --network "$start" --games "$games" --nodes "$nodes" \
  --seed "$seed" --threads 1 --resume --out "$game.games"

train() { laufer train "$game.games" --threads 1 "$@"; }
# With no rate it only takes the mean.
mean() { train --epochs 1 --rate 0 --out "$game.net" "$@"; }

# A mature network has little left to learn from its own scores, but results still correct its values.
mature() {
  set -- "$@" --from "$start" --epochs 1
  train "$@" --rate 0.0004 --decay 3 --score-weight 0.3 --horizon 4 --out "$game.1.net"
  train "$@" --rate 0.001 --decay 0 --score-weight 0 --horizon 80 --square-rate 0.03 \
    --feature-rate 0.25 --out "$game.2.net"
  mean --from "$game.1.net" --from "$game.2.net"
}

young() {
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
  mean --from "$game.1.net" --from "$game.2.net" --from "$game.3.net"
}

case $game in
  courier | shatranj | long-assize) mature "$@" ;;
  *) young "$@" ;;
esac
