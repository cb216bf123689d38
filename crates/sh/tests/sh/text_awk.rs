//! What `awk` prints, as seen from BusyBox 1.35 and from Debian 12 in the C locale.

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
    ("awk '{print $1}' pods", "NAME\nweb-1\nweb-2\ndb\n", 0),
    ("awk 'NR>1 {print $1, $NF, NF}' pods", "web-1 10 4\nweb-2 9 4\ndb 100 4\n", 0),
    (r#"awk -F: '{print $2 "-" $1}' users"#, "x-root\nx-bin\ny-lp\n", 0),
    ("awk -F '[-/ ]+' 'NR==2{print $2,$3,$(NF-1)}' pods", "1 1 Running\n", 0),
    (r"printf 'a b\tc\n' | awk -F'\t' '{print $2}'", "c\n", 0),
    ("echo 'a|b.c' | awk -F'|' '{print $2}'", "b.c\n", 0),
    ("awk '/Running/' pods", "web-1  1/1 Running 10\ndb  1/1 Running 100\n", 0),
    ("awk '!/Running/ && NR != 1' pods", "web-2  0/1 Pending 9\n", 0),
    (r#"awk '$3 == "Pending" || $1 ~ /^d/ {print $1}' pods"#, "web-2\ndb\n", 0),
    (r#"awk '$1 !~ "web" {print NR": "$1}' pods"#, "1: NAME\n4: db\n", 0),
    ("awk 'NR > 1 && $4 > 9 {n++; sum += $4} END {print n, sum, sum/3}' pods", "2 110 36.6667\n", 0),
    ("awk '/b/,/d/' abc", "b\nc\nd\n", 0),
    (r"awk -v n=2 -v 's=a\tb' 'NR==n {print s, n+1}' abc", "a\tb 3\n", 0),
    (r#"awk 'BEGIN{FS=":"; OFS="-"} {$2=""; print; NF=1; print}' users"#, "root--0\nroot\nbin--10\nbin\nlp--7\nlp\n", 0),
    (r#"awk 'BEGIN{ORS=","} 1' abc"#, "a,b,c,d,e,", 0),
    (r#"echo 'a   b' | awk '{$4="d"; print; $0="x y"; print $2, NF, $9 == ""}'"#, "a b  d\ny 2 1\n", 0),
    (r#"awk '{count[$3]++} END {print count["Running"], ("x" in count), length(count)}' pods"#, "2 0 3\n", 0),
    ("awk '!seen[$3]++ {print $3}' pods", "STATUS\nRunning\nPending\n", 0),
    ("awk '{a[$3]+=$4} END {for (k in a) print k, a[k]}' pods | sort", "Pending 9\nRunning 110\nSTATUS 0\n", 0),
    ("awk 'BEGIN{a[1,2]=3; a[4]; delete a[1,2]; for (k in a) print k; delete a; print length(a)}'", "4\n0\n", 0),
    ("awk 'NR==FNR {a[$1]; next} {print FILENAME, FNR, NR}' abc users", "users 1 6\nusers 2 7\nusers 3 8\n", 0),
    (r#"awk '{if ($1 == "a") print "first"; else if ($1 < "d") {print "early"} else print "late"}' abc"#, "first\nearly\nearly\nlate\nlate\n", 0),
    (r#"awk 'BEGIN{for (i=0; i<9; i++) {if (i%2) continue; if (i>4) break; printf "%d ", i}; while (i--) s = s i; print s}'"#, "0 2 4 543210\n", 0),
    (r#"awk 'BEGIN{print 1+2*3, 7%4, -1 - -2, 1/3, 1e3, 0.1+0.2, int(-2.7), 1 " " 2+3, !0, 1<2 ? "y" : "n"}'"#, "7 3 1 0.333333 1000 0.3 -2 1 5 1 y\n", 0),
    (r#"awk 'BEGIN{x=5; x*=2; x-=1; print x++, ++x, y+0, y "", (1>2)(2>1)}'"#, "9 11 0  01\n", 0),
    (r#"echo '10 9 abc' | awk '{print ($1>$2), ("10">"9"), ($3>5), "3x"+1}'"#, "1 0 1 4\n", 0),
    (r#"awk 'BEGIN{printf("%-5s|%5.1f|%03d|%c%c|%x|%%\n", "ab", 2.25, 7, 65, "bc", 255)}'"#, "ab   |  2.2|007|Ab|ff|%\n", 0),
    (r#"awk 'BEGIN{print (1,2); print (1)+2, 3; print sprintf("%2s", "a") "\"\\"}'"#, "1 2\n3 3\n a\"\\\n", 0),
    (r#"echo Hello | awk '{print length, length($0), substr($0,2,3), substr($0,4), index($0,"l"), toupper($0), tolower($0)}'"#, "5 5 ell lo 3 HELLO hello\n", 0),
    (r#"awk 'BEGIN{n=split("a:b:c", p, ":"); print n, p[3]; print split("a1b22c", p, /[0-9]+/), p[2], split("", p)}'"#, "3 c\n3 b 0\n", 0),
    (r#"echo 'a.b.c 5m' | awk '{sub(/m/, "", $2); n=gsub(/\./, "[&\\&]"); print n, $0, $2*2}'"#, "2 a[.&]b[.&]c 5 10\n", 0),
    ("echo web-12 | awk 'match($0, /[0-9]+/) {print RSTART, RLENGTH}'", "5 2\n", 0),
    (r"echo a/b | awk '/a\/b/ {print 4 / 2 / 1}'", "2\n", 0),
    ("awk 'BEGIN{srand(); x=rand(); print (x>=0 && x<1)}'", "1\n", 0),
    (r#"A=b awk 'BEGIN{print ENVIRON["A"]}'"#, "b\n", 0),
    (r#"awk 'BEGIN{print "oops" > "/dev/stderr"}' >/dev/null"#, "oops\n", 0),
    ("awk 'NR==2 {exit 3} END {print NR, $0}' abc", "2 b\n", 3),
    ("yes | awk 'NR==3 {exit} 1'", "y\ny\n", 0),
    (r"printf '# sum\n{\n  n += 1\n}\nEND {\n  if (n)\n    print n\n  else\n    print 0\n}\n' >p; awk -f p abc", "5\n", 0),
    ("seq 10000 | awk '{s+=$1} END {print s}'", "50005000\n", 0),
];

#[rustfmt::skip]
const BUSYBOX: &[Case] = &[
    ("awk 'BEGIN{print 1/0}'", "awk: cmd. line:1: Division by zero\n", 1),
    ("awk '{print $1 ]}' abc", "awk: cmd. line:1: Unexpected token\n", 1),
    ("awk 1 nope", "awk: nope: No such file or directory\n", 1),
];

#[rustfmt::skip]
const GNU: &[Case] = &[
    ("awk 'BEGIN{print 2^3^2, -2^2, sqrt(2)}'", "512 -4 1.41421\n", 0),
    ("awk 'BEGIN{print 1/0}'", "inf\n", 0),
    ("awk '{print $1 ]}' abc", "awk: line 1: syntax error at or near ]\n", 2),
    ("awk 1 nope", "awk: cannot open nope (No such file or directory)\n", 2),
];
