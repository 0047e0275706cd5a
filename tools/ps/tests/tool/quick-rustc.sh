#!/bin/sh
# Stands for rustc in the tests, which would otherwise spend half their time in it. `short_cuts.rs`
# sets the variables.

case "$*" in
-vV) printf '%s' "$QUICK_RUSTC_IDENTITY"; exit ;;
--print=sysroot) printf '%s' "$QUICK_RUSTC_SYSROOT"; exit ;;
esac

# Without optimisation a bundle compiles in a third of the time. `-O` still switches the checks off.
for word; do
    shift
    case $word in
    -O) word=-Cdebug-assertions=off ;;
    -Copt-level=1) word=-Copt-level=0 ;;
    esac
    set -- "$@" "$word"
done

# Only the judge's build is shared, and only if it depends on nothing but its text.
case " $* " in
*" Main.rs "*) grep -Eq '(env|include[_a-z]*)!' Main.rs && exec rustc "$@" ;;
*) exec rustc "$@" ;;
esac

# The path of the list of files that were read differs in every call.
key=$(printf '%s\n' "$@" | cat - Main.rs | sed '/^--emit=dep-info=/d' | cksum)
shared=$QUICK_RUSTC_PROGRAMS/$key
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
