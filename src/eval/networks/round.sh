#!/bin/sh
# round.sh GAME SEED GAMES: makes GAME.net in the working folder, by one more round from the built-in
# network. Four targets learn from the same games, and their mean cancels some of the luck.
# The latest rounds had 48,000 games in courier, 11,600 in albers-courier and 9,000 in modern-courier.
set -eu
game=$1
start=$(dirname "$0")/$game.net

train() { laufer train "$game.games" --decay 0 --threads 1 "$@"; }

laufer selfplay --variant "$game" --network "$start" --games "$3" --nodes 300 --seed "$2" \
  --threads 1 --resume --out "$game.games"
train --from "$start" --epochs 1 --rate 0.0002 --horizon 12 --clip 0.1 --out 1.net
train --from "$start" --epochs 1 --rate 0.0004 --horizon 4 --seed 2 --out 2.net
train --from "$start" --epochs 3 --rate 0.0008 --horizon 4 --seed 3 --out 3.net
train --from "$start" --epochs 2 --rate 0.0005 --horizon 2 --seed 4 --out 4.net
# With no rate it only takes the mean.
train --from 1.net --from 2.net --from 3.net --from 4.net --epochs 1 --rate 0 --out "$game.net"
