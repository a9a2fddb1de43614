read -r seed
echo "Score = $((100 + seed + DEPTH * (1 + seed % 3)))" >&2
