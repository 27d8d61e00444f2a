#!/bin/sh
# Makes bare-courier.net in the working folder. Courier's network has only the endings to learn.
set -eu
start=$(dirname "$0")/courier.net

laufer selfplay --variant bare-courier --network "$start" --games 8000 --nodes 150 --seed 504 \
  --threads 1 --resume --out bare-courier.games
laufer train bare-courier.games --from "$start" --epochs 1 --rate 0.0001 --decay 0 --horizon 12 \
  --threads 1 --out bare-courier.net
