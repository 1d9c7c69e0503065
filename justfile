# Each recipe is a script, so none of them needs `just`.

set positional-arguments

# Build and run the game
play *arguments:
    scripts/play "$@"

# Run the game, and swap in each edit to the logic or the content
dev *arguments:
    scripts/dev "$@"

# Run every test
test *arguments:
    scripts/test "$@"

# Check the formatting and run clippy
lint:
    scripts/lint

# Measure the game and its reloading
bench:
    scripts/bench

# Remake the reference pictures, after a change to the look that is meant
pictures:
    PAPERWICK_REMAKE_PICTURES=1 cargo test -p paperwick --test e2e pictures

# Remake the README's animation and screenshot
capture:
    scripts/capture

# Remake Inkroad's dictionary from SCOWL
dictionary:
    scripts/dictionary
