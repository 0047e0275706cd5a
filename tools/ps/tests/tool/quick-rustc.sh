#!/bin/sh
# Stands for rustc in the tests, which would otherwise spend half their time in it. `short_cuts.rs`
# sets the variables.

case "$*" in
-vV) printf '%s' "$QUICK_RUSTC_IDENTITY"; exit ;;
--print=sysroot) printf '%s' "$QUICK_RUSTC_SYSROOT"; exit ;;
*Main.rs*) ;;
*) exec rustc "$@" ;;
esac

# The judge's `-O` only switches the checks off here, so a bundle compiles in a third of the time.
for word; do
    shift
    case $word in
    -O) word=-Cdebug-assertions=off ;;
    --emit=dep-info=*) word=--emit=dep-info=rule ;;
    esac
    set -- "$@" "$word"
done

# Such a program depends on more than its text, so it is not shared.
if grep -Eq '(env|include[_a-z]*)!' Main.rs; then
    exec rustc "$@"
fi

shared=$QUICK_RUSTC_PROGRAMS/$(echo "$*" | cat - Main.rs | cksum)
if [ -e "$shared/is-whole" ]; then
    cp "$shared"/files/* . && cat messages >&2
    exit
fi

rustc "$@" 2>messages
code=$?
cat messages >&2
# Of two tests that compile the same text at once, only one can make the folder.
if [ $code = 0 ] && mkdir "$shared" 2>/dev/null; then
    cp -R . "$shared/files" && touch "$shared/is-whole"
fi
exit $code
