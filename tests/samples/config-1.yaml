format: 1
language: en
theme: projector
ascii: true
reducedMotion: true
keys:
  kill: D
  pause: F5
  crash: Ctrl-K
