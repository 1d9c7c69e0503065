# Each recipe is a script, so none of them needs `just`.

set positional-arguments

# Build and run the game
play *arguments:
    scripts/play "$@"

# Run the game, and swap in each edit to the logic or the content
dev *arguments:
    scripts/dev "$@"

# Build the browser game, and serve it on 127.0.0.1
web *port:
    scripts/web "$@"

# Run a relay for online play
relay *address:
    scripts/relay "$@"

# Run every test
test *arguments:
    scripts/test "$@"

# Check the formatting and lint the Rust and the page
lint:
    scripts/lint

# Measure the game and its reloading
bench:
    scripts/bench

# Make the Linux archive, the Windows zip and the browser's zip, in dist/
package *systems:
    scripts/package "$@"

# Package, and upload to the itch.io page USER/GAME
publish page *options:
    scripts/publish "$@"

# Check that Linux, Windows under Wine and the development build play alike
compare-builds:
    scripts/compare-builds

# Ten hours of bots, an hour of random input in the menus, and a long fuzz of the parsers
soak:
    scripts/soak

# Remake the reference pictures, after a change to the look that is meant
pictures:
    PAPERWICK_REMAKE_PICTURES=1 cargo test -p paperwick --test e2e pictures

# Remake the golden runs, after a change to the rules or the look that is meant
golden:
    PAPERWICK_REMAKE_GOLDEN=1 cargo test -p paperwick --test e2e golden

# Remake docs/reference, after a change to a schema, a command or their comments
reference:
    cargo run -p paperwick_reference

# Remake the README's animation and screenshot
capture:
    scripts/capture

# Remake Inkroad's dictionary from SCOWL
dictionary:
    scripts/dictionary
