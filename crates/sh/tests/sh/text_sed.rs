//! What `sed` prints, as seen from BusyBox 1.35 and from Debian 12 in the C locale.

use crate::machine::{busybox, gnu};
use crate::text::{Case, check};

#[test]
fn as_in_busybox() {
    check(busybox, &[BOTH, BUSYBOX].concat());
}

#[test]
fn as_in_debian() {
    check(gnu, &[BOTH, GNU].concat());
}

#[rustfmt::skip]
const BOTH: &[Case] = &[
    ("sed s/x/_/ users", "root:_:0\nbin:_:10\nlp:y:7", 0),
    ("sed 's/o/0/g;s/:/ /2' users", "r00t:x 0\nbin:x 10\nlp:y 7", 0),
    ("sed -n 's/RUNNING/up/Ip' pods", "web-1  1/1 up 10\ndb  1/1 up 100\n", 0),
    (r"sed 's/\([a-z]*\):\(.\)/\2 \1 [&] \&/' users", "x root [root:x] &:0\nx bin [bin:x] &:10\ny lp [lp:y] &:7", 0),
    (r"sed -E 's/^(web)-([0-9]+) +/\2\t\1\n/' pods", "NAME READY STATUS AGE\n1\tweb\n1/1 Running 10\n2\tweb\n0/1 Pending 9\ndb  1/1 Running 100\n", 0),
    (r"sed -r -e 's|/|\||' -e 1d pods", "web-1  1|1 Running 10\nweb-2  0|1 Pending 9\ndb  1|1 Running 100\n", 0),
    (r"echo /a/b | sed 's/[/]/_/;s/\//-/'", "_a-b\n", 0),
    ("echo abc | sed 's/x*/-/g'", "-a-b-c-\n", 0),
    (r"echo '  a b  ' | sed 's/^[[:space:]]*//; s/[ \t]*$//'", "a b\n", 0),
    ("sed 's/^/> /;s/$/;/' abc", "> a;\n> b;\n> c;\n> d;\n> e;\n", 0),
    ("sed -n 2p abc", "b\n", 0),
    ("sed -n '2,4p' abc", "b\nc\nd\n", 0),
    ("sed -n '4,2p' abc", "d\n", 0),
    ("sed '/b/,/d/d' abc", "a\ne\n", 0),
    ("sed -n '/c/,$p' abc", "c\nd\ne\n", 0),
    ("sed -n '/b/,+1p' abc", "b\nc\n", 0),
    ("sed '2!d' abc", "b\n", 0),
    (r"sed -n '\,1/1,p' pods", "web-1  1/1 Running 10\ndb  1/1 Running 100\n", 0),
    ("sed '/b/s//x/' abc", "a\nx\nc\nd\ne\n", 0),
    ("sed p users", "root:x:0\nroot:x:0\nbin:x:10\nbin:x:10\nlp:y:7\nlp:y:7", 0),
    ("sed -n '$=' abc", "5\n", 0),
    ("sed 2q abc", "a\nb\n", 0),
    ("yes | sed 2q", "y\ny\n", 0),
    ("sed '2,4{/c/!{s/./&&/;p}}' abc", "a\nbb\nbb\nc\ndd\ndd\ne\n", 0),
    ("sed -n '/b/{p;q;}' abc", "b\n", 0),
    ("sed 'y/abc/xyz/' abc", "x\ny\nz\nd\ne\n", 0),
    ("sed '/b/a after' abc", "a\nb\nafter\nc\nd\ne\n", 0),
    ("sed '$a end' users", "root:x:0\nbin:x:10\nlp:y:7\nend\n", 0),
    (r"sed '1i\  first' abc", "  first\na\nb\nc\nd\ne\n", 0),
    (r"sed -e '1a\' -e 'next' abc", "a\nnext\nb\nc\nd\ne\n", 0),
    ("sed '/b/c other' abc", "a\nother\nc\nd\ne\n", 0),
    ("sed -i 's/a/x/;$d' abc users; cat abc users", "x\nb\nc\nd\nroot:x:0\nbin:x:10\n", 0),
    ("sed -i.bak 2,4d abc; cat abc abc.bak", "a\ne\na\nb\nc\nd\ne\n", 0),
];

#[rustfmt::skip]
const BUSYBOX: &[Case] = &[
    ("sed p nope", "sed: nope: No such file or directory\n", 1),
    ("sed 's/a/b' abc", "sed: unmatched '/'\n", 1),
    ("sed 's/a/b/x' abc", "sed: bad option in substitution expression\n", 1),
    ("sed k abc", "sed: unsupported command k\n", 1),
    (r"sed 's/a/\1/' abc", "\nb\nc\nd\ne\n", 0),
];

#[rustfmt::skip]
const GNU: &[Case] = &[
    ("echo aaaa | sed s/a/b/2g", "abbb\n", 0),
    ("sed -n '$p' abc users", "lp:y:7", 0),
    ("sed '0,/a/s/./x/' abc", "x\nb\nc\nd\ne\n", 0),
    ("sed '2d;1,2s/./x/' abc", "x\nc\nd\ne\n", 0),
    ("sed '2,4c other' abc", "a\nother\ne\n", 0),
    ("sed -i.bak 2q abc; cat abc abc.bak", "a\nb\na\nb\nc\nd\ne\n", 0),
    ("sed p nope", "sed: can't read nope: No such file or directory\n", 2),
    ("sed 's/a/b' abc", "sed: -e expression #1, char 5: unterminated `s' command\n", 1),
    ("sed 's/a/b/x' abc", "sed: -e expression #1, char 7: unknown option to `s'\n", 1),
    ("sed k abc", "sed: -e expression #1, char 1: unknown command: `k'\n", 1),
    (r"sed 's/a/\1/' abc", "sed: -e expression #1, char 7: invalid reference \\1 on `s' command's RHS\n", 1),
];
