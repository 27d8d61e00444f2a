#!/bin/sh
# round.sh GAME SEED [EARLIER.games...]: makes GAME.net in the working folder, by one more round from
# the built-in network. The games of the round before help too, if they were kept.
set -eu
game=$1 seed=$2
shift 2
here=$(dirname "$0")
start=$here/$game.net

# play GAME PART [FLAG...]: writes GAME.PART.games.
play() {
  variant=$1 part=$2
  shift 2
  laufer selfplay --variant "$variant" --network "$here/$variant.net" --threads 1 --resume \
    --out "$variant.$part.games" "$@"
}
train() { laufer train "$game.whole.games" --threads 1 "$@"; }

# play_parts GAME NODES MEN: whole games, middlegames down to so many men, and deeper endings from there.
play_parts() {
  play "$1" whole --games 25000 --nodes "$2" --seed "$seed"
  play "$1" middle --games 100000 --nodes "$2" --seed "1$seed" --down-to "$3"
  play "$1" ending --games 5000 --nodes 2000 --seed "2$seed" --up-to $(($3 - 1))
}

# mature NODES MEN KIN [EARLIER.games...]: a short horizon on all the games, and then a long one on those with results.
# Two kindred games share their files, so the second's round plays nothing.
mature() {
  nodes=$1 men=$2 kin=$3
  shift 3
  play_parts "$game" "$nodes" "$men"
  if [ "$kin" ]; then
    play_parts "$kin" "$nodes" "$men"
    set -- "$kin.whole.games" "$kin.middle.games" "$kin.ending.games" "$@"
  fi
  train "$game.middle.games" "$game.ending.games" "$@" --kin --from "$start" --epochs 3 --rate 0.001 \
    --feature-rate 2 --anchor 2 --decay 0 --calm 1 --score-weight 0.3 --horizon 8 --clip 0.03 --out "$game.1.net"
  train "$game.ending.games" ${kin:+"$kin.ending.games"} --kin --from "$game.1.net" --epochs 2 --rate 0.0002 \
    --anchor 80 --decay 0 --calm 1 --score-weight 0.6 --horizon 120 --out "$game.net"
}

# young GAMES [EARLIER.games...]: several targets learn from the same games, and their mean cancels some of the luck.
young() {
  play "$game" whole --games "$1" --nodes 120 --seed "$seed"
  shift
  # Networks of one descent make different errors, so their mean is a better start than the teacher.
  case $game in
    modern-courier) relatives="$game reformed-courier albers-courier" ;;
    reformed-courier) relatives="$game modern-courier albers-courier" ;;
    *) relatives= ;;
  esac
  for relative in $relatives; do set -- "$@" --from "$here/$relative.net"; done
  set -- "$@" --from "$start" --decay 15
  train "$@" --rate 0.0004 --score-weight 0.5 --horizon 3 --out "$game.1.net"
  train "$@" --rate 0.0003 --score-weight 0.5 --horizon 6 --idle 0.3 --clip 0.1 --seed 2 --out "$game.2.net"
  train "$@" --rate 0.0008 --feature-rate 0.5 --score-weight 0.85 --horizon 3 --seed 3 --out "$game.3.net"
  # With no rate it only takes the mean.
  train --epochs 1 --rate 0 --from "$game.1.net" --from "$game.2.net" --from "$game.3.net" --out "$game.net"
}

case $game in
  courier) mature 300 23 '' "$@" ;;
  shatranj) mature 400 15 long-assize "$@" ;;
  long-assize) mature 400 15 shatranj "$@" ;;
  chess) mature 300 15 '' "$@" ;;
  modern-courier) young 25000 "$@" ;;
  *) young 30000 "$@" ;;
esac
