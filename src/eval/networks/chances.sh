#!/bin/sh
# chances.sh GAME: the last step for any network. It fits the chances of GAME.net, in the working
# folder, to deeper games than it learnt from, and writes GAME.fitted.net with the same weights.
set -eu

case $1 in
  courier) games=360 nodes=4000 ;;
  shatranj) games=240 nodes=5000 ;;
  long-assize) games=180 nodes=5000 ;;
  makruk) games=100 nodes=3000 ;;
  *) games=130 nodes=3000 ;;
esac
laufer selfplay --variant "$1" --network "$1.net" --games "$games" --nodes "$nodes" --seed 503 \
  --threads 1 --resume --out "$1.deep.games"
laufer train "$1.deep.games" --from "$1.net" --epochs 1 --rate 0 --threads 1 --out "$1.fitted.net"
