#!/bin/sh
# round.sh GAME SEED [EARLIER.games...]: makes GAME.net in the working folder, by one more round from
# the built-in network. Three targets learn from the same games, and their mean cancels some of the
# luck. The games of the round before help too, if they were kept.
set -eu
game=$1 seed=$2
shift 2
here=$(dirname "$0")
start=$here/$game.net

# The games with a queen are the younger, and have more to unlearn.
case $game in
  courier) games=22000 nodes=300 decay=3 ;;
  shatranj) games=19000 nodes=500 decay=3 ;;
  long-assize) games=20000 nodes=500 decay=3 ;;
  chess) games=50000 nodes=120 decay=15 ;;
  modern-courier) games=25000 nodes=120 decay=15 ;;
  *) games=30000 nodes=120 decay=15 ;;
esac
laufer selfplay --variant "$game" --network "$start" --games "$games" --nodes "$nodes" \
  --seed "$seed" --threads 1 --resume --out "$game.games"

# Networks of one descent make different errors, so their mean is a better start than the teacher.
case $game in
  modern-courier) kin="$game reformed-courier albers-courier" ;;
  reformed-courier) kin="$game modern-courier albers-courier" ;;
  shatranj) kin="$game long-assize" ;;
  long-assize) kin="$game shatranj" ;;
  chess) kin="$game modern-courier" ;;
  *) kin= ;;
esac
for relative in $kin; do set -- "$@" --from "$here/$relative.net"; done

train() { laufer train "$game.games" --from "$start" --decay "$decay" --threads 1 "$@"; }
train "$@" --rate 0.0004 --score-weight 0.5 --horizon 3 --out "$game.1.net"
train "$@" --rate 0.0003 --score-weight 0.5 --horizon 6 --idle 0.3 --clip 0.1 --seed 2 --out "$game.2.net"
train "$@" --rate 0.0008 --feature-rate 0.5 --score-weight 0.85 --horizon 3 --seed 3 --out "$game.3.net"

# With no rate it only takes the mean.
mean() { laufer train "$game.games" --epochs 1 --rate 0 --threads 1 "$@"; }
set -- --from "$game.1.net" --from "$game.2.net" --from "$game.3.net"
if [ "$game" = long-assize ] || [ "$game" = shatranj ]; then
  # Their starts learnt from deeper games than these, and gain by going only half the way.
  mean "$@" --out "$game.4.net"
  set -- --from "$start" --from "$game.4.net"
fi
mean "$@" --out "$game.net"
