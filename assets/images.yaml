# What a container does, by the name of its image. Nothing is ever pulled or run.
#
#   ports          where it listens. Without this, on every port
#   size           in bytes, for the Pulled event
#   shell          a base image: it runs its command, and with none it exits at once
#   pullFails      the registry does not have it
#   exitCode       it exits with this just after starting
#   unready        it fails its readiness probe
#   leakPerSecond  MiB that it allocates and never frees
#   startupSeconds how long it takes to start serving
#   ignoresSigterm it has to be killed
#   logs           lines at start, when up, when asked to stop and on crashing. {time} is the time

# For an image that is not listed below.
unknown:
  size: 48211904
  logs:
    start: ["{time} INFO starting"]
    up: ["{time} INFO ready to serve requests"]
    stop: ["{time} INFO got SIGTERM, shutting down"]

# By the last part of the repository: nginx for example.com/team/nginx:1.27.
images:
  nginx:
    ports: [80]
    size: 72099501
    logs:
      start: ["{time} [notice] 1#1: using the \"epoll\" event method"]
      up: ["{time} [notice] 1#1: start worker processes"]
      stop: ["{time} [notice] 1#1: gracefully shutting down"]
  httpd:
    ports: [80]
    size: 58535041
    logs:
      up: ["[{time}] [mpm_event:notice] [pid 1] Apache configured -- resuming normal operations"]
      stop: ["[{time}] [mpm_event:notice] [pid 1] shutting down gracefully"]
  redis:
    ports: [6379]
    size: 45006722
    logs:
      start: ["1:M {time} * Running mode=standalone, port=6379."]
      up: ["1:M {time} * Ready to accept connections tcp"]
      stop: ["1:signal-handler ({time}) Received SIGTERM scheduling shutdown..."]
  postgres:
    ports: [5432]
    size: 153797479
    logs:
      start: ["{time} [1] LOG:  listening on IPv4 address \"0.0.0.0\", port 5432"]
      up: ["{time} [1] LOG:  database system is ready to accept connections"]
      stop: ["{time} [1] LOG:  received fast shutdown request"]
  mysql: { ports: [3306], size: 171026118 }
  mariadb: { ports: [3306], size: 105218734 }
  mongo: { ports: [27017], size: 285431902 }
  memcached: { ports: [11211], size: 32914208 }
  busybox: { shell: true, ports: [], size: 2223686 }
  alpine: { shell: true, ports: [], size: 3808416 }
  ubuntu: { shell: true, ports: [], size: 29731238 }
  debian: { shell: true, ports: [], size: 49287453 }

# By a word that the tag contains. These are added to what the image does, and win over it.
tags:
  missing:
    pullFails: true
  crash:
    exitCode: 1
    logs:
      crash: ["{time} FATAL cannot open /etc/app/config.yaml: no such file or directory"]
  unready:
    unready: true
    logs:
      up: ["{time} ERROR cannot reach the database; answering every request with 503"]
  leak:
    leakPerSecond: 8
    logs:
      up: ["{time} WARN the cache has no size limit"]
  slow:
    startupSeconds: 30
    logs:
      start: ["{time} INFO warming the cache; this takes half a minute"]
  stubborn:
    ignoresSigterm: true
