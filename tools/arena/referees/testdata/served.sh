# A referee of the ### protocol, with the habits of public ones. The higher bid of the last of two turns wins.
# Its arguments are its habits.
habits=" $* "
has() { case $habits in *" $1 "*) true ;; *) false ;; esac; }

read -r line
if has seeded; then
	seed=${line#* }
	read -r line
elif has strict && [ "${line%% *}" != '###Start' ]; then
	exit 1
fi
has broken && { echo 'no map' >&2; exit 1; }
has walls && printf '###Input 0\n#####\n###S.#\n  #\n###Debug 1\nhidden\n'
has stray && echo '###Input 7'
seats=0\ 1
[ "$line" = '###Start 3' ] && seats=0\ 1\ 2

for turn in 1 2; do
	for seat in $seats; do printf '###Input %d\nmap %s\n' "$seat" "$seed"; done
	bids=
	for seat in $seats; do
		echo "###Output $seat 1"
		read -r bid
		has fragile && [ -z "$bid" ] && exit 1
		has chatty && echo "###Error $seat Lost a ship" >&2
		case $bid in
		'') bid=9 ;;
		*[!0-9]*)
			has aloud && echo "###Error $seat InvalidInput $bid" || echo "###Error $seat InvalidInput $bid" >&2
			bid=0
			;;
		esac
		bids="$bids$bid $seat
"
	done
	has napping && exec sleep 1000
done
has forgetful && { echo '###End 0'; exit; }
printf '###End%s\n' "$(printf %s "$bids" | sort -rn | awk '{ printf "%s%s", (NR == 1 || $1 != last) ? " " : "", $2; last = $1 }')"
