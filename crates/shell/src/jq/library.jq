# The functions of jq that can be said in jq. A name that starts with `_` is kubeloop's own.

def not: if . then false else true end;
def select(keep): if keep then . else empty end;
def map(change): [.[] | change];
def map_values(change): .[] |= change;

def _of($name): select(type == $name);
def nulls: _of("null");
def booleans: _of("boolean");
def numbers: _of("number");
def strings: _of("string");
def arrays: _of("array");
def objects: _of("object");
def values: select(. != null);
def iterables: arrays, objects;
def scalars: select(. < []);
def isinfinite: fabs == infinite;

# Streams
def range($to): range(0; $to; 1);
def range($from; $to): range($from; $to; 1);
def first(all): label $done | all | (., break $done);
def last(all): [all] | .[-1];
def limit($most; all):
  select($most > 0) | label $done
  | foreach all as $item (1; . + 1; $item, (select(. > $most) | break $done));
def nth($index; all): [limit($index + 1; all)] | select(length > $index) | .[-1];
def isempty(all): [first(all)] == [];
def any(all; holds): isempty(all | select(holds)) | not;
def all(all; holds): isempty(all | select(holds | not));
def any(holds): any(.[]; holds);
def all(holds): all(.[]; holds);
def any: any(.);
def all: all(.);
def IN(all; others): any(all == others; .);
def IN(others): IN(.; others);
def recurse: ..;
def recurse(step): ., (step | recurse(step));
def recurse(step; holds): recurse(step | select(holds));
def repeat(step): recurse(step);
def while(holds; step): select(holds) | recurse(step; holds);
def until(holds; step): if holds then . else step | until(holds; step) end;

# Arrays
def first: .[0];
def last: .[-1];
def nth($index): .[$index];
def add(all): [all] | _add;
def add: add(.[]);
def reverse: [.[range(length - 1; -1; -1)]];
def sort: _sort_by(.);
def sort_by(key): _sort_by(map([key]));
def group_by(key):
  map({key: [key], item: .}) | sort_by(.key) as $all
  | [(range(length) | select(. == 0 or $all[.].key != $all[. - 1].key)), length] as $starts
  | [range(1; $starts | length) | $all[$starts[. - 1]:$starts[.]] | map(.item)];
def unique_by(key): group_by(key) | map(first);
def unique: unique_by(.);
def min: sort | first;
def max: sort | last;
def min_by(key): sort_by(key) | first;
def max_by(key): sort_by(key) | last;
def flatten($depth): [.[] | if type == "array" and $depth > 0 then flatten($depth - 1)[] else . end];
def flatten: flatten(infinite);
def transpose: [range(map(length) | max // 0) as $column | map(.[$column])];
def indices($part):
  if . == null then null
  elif type == "array" and ($part | type) != "array" then indices([$part])
  else . as $whole | ($part | length) as $length
    | [range(length) | select($length > 0 and $whole[.:. + $length] == $part)]
  end;
def index($part): indices($part) | first;
def rindex($part): indices($part) | last;
def inside($whole): . as $part | $whole | contains($part);

# Objects and paths
def keys: keys_unsorted | sort;
def in($whole): . as $key | $whole | has($key);
def to_entries: . as $whole | keys_unsorted | map({key: ., value: $whole[.]});
def from_entries:
  add(.[] | {(.key // .k // .name // .Name // .K // .Key | tostring):
    (if has("value") then .value elif has("v") then .v else .Value end)}) // {};
def with_entries(change): to_entries | map(change) | from_entries;
def INDEX(all; key): add(all | {(key | tostring): .}) // {};
def INDEX(key): INDEX(.[]; key);
def del(part): part |= empty;
def setpath($path; $value): getpath($path) = $value;
def paths(holds): path(.[]? | .. | select(holds));
def paths: paths(true);
def leaf_paths: paths(scalars);
def pick(part): . as $whole | reduce path(part) as $path (null; setpath($path; $whole | getpath($path)));
def walk(change):
  if type == "array" then map(walk(change))
  elif type == "object" then map_values(walk(change))
  end | change;

# Text
def tostring: @text;
def tojson: @json;
def trim: ltrim | rtrim;
def ltrimstr($start): (select(startswith($start)) | .[$start | length:]) // .;
def rtrimstr($finish): (select(endswith($finish)) | .[:length - ($finish | length)]) // .;
def join($separator):
  [.[] | $separator, if . == null or . >= [] then "" + . else tostring end] | .[1:] | add // "";
def split($separator):
  if [type, ($separator | type)] == ["string", "string"] then . / $separator
  else error("split input and separator must be strings") end;

def _groups: add(.captures[] | select(.name) | {(.name): .string}) // {};
def _between($found):
  [0, ($found[] | .offset, .offset + .length), length] as $edges
  | range(0; $edges | length; 2) as $edge | .[$edges[$edge]:$edges[$edge + 1]];
def match($pattern; $flags): _matches($pattern; $flags)[];
def test($pattern; $flags): _matches($pattern; $flags) != [];
def capture($pattern; $flags): match($pattern; $flags) | _groups;
def scan($pattern; $flags):
  match($pattern; $flags + "g") | if .captures == [] then .string else [.captures[].string] end;
def splits($pattern; $flags): _between(_matches($pattern; $flags + "g"));
def split($pattern; $flags): [splits($pattern; $flags)];
def sub($pattern; new; $flags):
  _matches($pattern; $flags) as $found | [_between($found)] as $kept
  | add($kept[0], (range($found | length) | first($found[.] | _groups | new), $kept[. + 1]));
def gsub($pattern; new; $flags): sub($pattern; new; $flags + "g");
def match($pattern): match($pattern; null);
def test($pattern): test($pattern; null);
def capture($pattern): capture($pattern; null);
def scan($pattern): scan($pattern; null);
def splits($pattern): splits($pattern; null);
def sub($pattern; new): sub($pattern; new; null);
def gsub($pattern; new): gsub($pattern; new; null);
