title: |-
  哪一个？哪次修改？
summary: |-
  用旧名字重建一个 Pod，再试着保存一份已过时的拷贝。
marks.explain: |-
  每个对象的 `metadata` 里都有三个标记。第一个由你来选，其余由 API 服务器填写。这是独立 Pod `solo` 的标记：

  - **name**：`solo`
  - **uid**：`$FIRST`
  - **resourceVersion**：`$VERSION`
relabel.task: |-
  `y` 以 YAML 显示 Pod。看看修改前后的标记。
relabel.ask: |-
  你给 `solo` 再加一个标签。哪些标记会变？
relabel.option.none: |-
  都不变。它们只随 spec 而变。
relabel.option.none.why: |-
  那是 `generation` 的规则。任何修改只要存了下来，resourceVersion 就会变。
relabel.option.version: |-
  只有 resourceVersion。
relabel.option.version.why: |-
  还是同一个 Pod，所以 uid 不变。任何存下的改动，哪怕改的是 status，都会得到新的 resourceVersion。
relabel.option.both: |-
  resourceVersion 和 uid。
relabel.option.both.why: |-
  uid 不是内容的指纹。它只在创建时分配一次，永不改变。
relabel.goal.label: |-
  按 `:` 并运行 `kubectl label pod solo colour=blue`
relabel.hint.1: |-
  标记在 YAML 靠近顶部的 `metadata` 下面。
relabel.hint.2: |-
  命令行为空时，`Tab` 会填入下一个目标的命令。
relabel.hint.3: |-
  按 `:`、`Tab` 和 `Enter`。
twice.task: |-
  试一试，看看回答。
twice.ask: |-
  你用另一个镜像创建第二个 Pod，也叫 `solo`。会怎样？
twice.option.two: |-
  会有两个 `solo`，靠 uid 区分。
twice.option.two.why: |-
  名字就是对象存放的地址，一个地址只能放一个。
twice.option.overwrites: |-
  新的取代旧的。
twice.option.overwrites.why: |-
  创建请求从不覆盖任何东西。
twice.option.refused: |-
  会被拒绝。
twice.option.refused.why: |-
  回答是 `AlreadyExists`。同一种类、同一命名空间里，一个名字同时只能属于一个对象。
twice.goal.again: |-
  按 `:` 并运行 `kubectl run solo --image=redis`
twice.hint.1: |-
  别动第一个 `solo`。
twice.hint.2: |-
  `run` 后面的词就是新 Pod 的名字。
twice.hint.3: |-
  按 `:`、`Tab` 和 `Enter`。
reborn.task: |-
  等旧 Pod 消失，再重新创建它。
reborn.ask: |-
  你删除 `solo`，再运行当初创建它的那条命令。名字和镜像都一样。它还是同一个 Pod 吗？
reborn.option.same: |-
  是。它会拿回原来的 uid。
reborn.option.same.why: |-
  uid 不是由名字算出来的。每次创建都会生成新的，而且永不重用。
reborn.option.other: |-
  不是。它有新 uid。
reborn.option.other.why: |-
  名字空了出来，被一个新对象用了。什么都没留下，连你加的标签也没有。
reborn.option.refused: |-
  会被拒绝，因为这个名字用过了。
reborn.option.refused.why: |-
  只有对象还在，它的名字才会被占用。
reborn.goal.gone: |-
  按 `x` 删除 `solo`，等它消失。
reborn.goal.back: |-
  按 `:` 并运行 `kubectl run solo --image=nginx:1.27`
reborn.hint.1: |-
  `x` 删除选中的 Pod。`kubectl delete pod solo` 也可以。
reborn.hint.2: |-
  Terminating 状态的 Pod 仍占着名字。
reborn.hint.3: |-
  等它消失后，按 `:`、`Tab` 和 `Enter`。
two-uids.explain: |-
  同一个名字，先后属于两个 Pod：

  - 之前：`$FIRST`
  - 之后：`$SECOND`

  所以 Pod 引用属主时，既用名字，也用 uid。这样就不会把同名者错认成原来那个。
stale.task: |-
  你一人分饰两角。先当那位扩容的同事，再发送你的拷贝。
stale.point.1: |-
  replicas
stale.ask: |-
  `web.yaml` 是 `web` 的完整拷贝，连标记也在，镜像已改成 1.28。你把 `web` 扩到 4，再用 `replace` 把拷贝发回去。结果是什么？
stale.option.last: |-
  三个 1.28 的 Pod。后写入的为准。
stale.option.last.why: |-
  那会悄悄撤销扩容。如果文件里没有 resourceVersion，就会这样。
stale.option.merged: |-
  四个 1.28 的 Pod。两处改动合并了。
stale.option.merged.why: |-
  `replace` 发送的是整个对象。服务器分不清你想改的是哪些部分。
stale.option.conflict: |-
  四个 1.27 的 Pod。拷贝被拒绝。
stale.option.conflict.why: |-
  回答是 `Conflict`。拷贝的 resourceVersion 已经和存储中的对象不一样了。
stale.goal.scale: |-
  按一次 `+`，把 `web` 扩到 4。
stale.goal.replace: |-
  按 `:`，运行 `kubectl replace -f web.yaml`，等一切平静。
stale.hint.1: |-
  `grep resourceVersion web.yaml` 显示拷贝的是 `web` 的哪次修改。
stale.hint.2: |-
  先扩容。如果你先发了拷贝，按 `r` 重来。
stale.hint.3: |-
  按 `+`，再按 `:`、`Tab`、`Enter`。
read.explain: |-
  再发一遍也没用。控制器经常遇到冲突。它们的办法是**重新读取**，重新决定，再写入。按 `:` 取一份新拷贝：

  `kubectl get deployment web -o yaml > web.yaml`
afresh.task: |-
  在新拷贝里往下找到镜像，改成 `nginx:1.28`，然后发送。如果又遇到 `Conflict`，先运行 `kubectl get deployment web -o yaml > web.yaml`
afresh.goal.image: |-
  按 `:` 运行 `edit web.yaml`，再运行 `kubectl replace -f web.yaml`
afresh.rule.kept: |-
  保留同事的四个副本。
afresh.hint.1: |-
  新拷贝带有最新的 resourceVersion，其中 `replicas` 是 4。
afresh.hint.2: |-
  镜像在 `containers` 下面。保存，关闭编辑器，再运行 `kubectl replace -f web.yaml`。
afresh.hint.3: |-
  或者只发送改动：`kubectl set image deployment/web nginx=nginx:1.28`。
takeaway: |-
  名字可以重用。**uid** 说明是哪个对象，**resourceVersion** 说明是它的哪次修改。遇到 `Conflict`，就重新读取，再改一遍。
