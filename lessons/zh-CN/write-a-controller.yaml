title: |-
  编写控制器
summary: |-
  只改三小处，把只对删除做出反应的脚本变成经得起故障的循环。
meet.explain: |-
  这个 **Garden** 想要六株植物，每株都是一个 Pod。它的控制器是一段简短的脚本 `garden.rhai`，就交给你来修。脚本的语言是 **Rhai**，你不必会它。脚本还不写 status，所以花圃显示“以为 ?”。
read.explain: |-
  每一轮都会调用脚本的函数 `reconcile`。其中，`lost` 是上一轮以来报告了多少次删除。在 Rhai 里，`let` 给一个值起名字，`for` 重复花括号里的内容。所以这段代码每收到一份报告就种一株：

  ```
  let missing = lost;
  for n in 0..missing { create(...); }
  ```
weather.task: |-
  三种都试试。**偏差**是花圃现有的株数减去它想要的株数。
weather.ask: |-
  蛞蝓吃掉一株植物。你又要了第七株。接着，脚本停止期间又死了几株，然后脚本再次启动。它会补上哪些空缺？
weather.option.all: |-
  全部补上。
weather.option.all.why: |-
  脚本从不查找空缺。它只数删除报告，而它只收到一份。
weather.option.losses: |-
  每株死掉的植物留下的空缺。
weather.option.losses.why: |-
  没有人替停止的控制器保留报告。它启动时，只会得知现在有什么。
weather.option.slug: |-
  只有蛞蝓留下的。
weather.option.slug.why: |-
  只有蛞蝓那次带来了删除报告。新的 spec 不删除任何东西，其余的它都睡过去了。
weather.goal.slug: |-
  按 `1` 放一只蛞蝓，等新植物长出来。
weather.goal.more: |-
  按 `+` 多要一株植物。
weather.goal.sleep: |-
  按 `4`，让脚本在植物死去时沉睡。
weather.hint.1: |-
  在这个视图里，数字键会送来天气。
weather.hint.2: |-
  等蛞蝓留下的空缺补上再继续。
weather.hint.3: |-
  按 `1`，等新植物长出来。然后按 `+` 和 `4`。
count.task: |-
  让它学会**比较**。脚本已经知道花园想要几株（`wants`）、现有几株（`has`）。保留行尾的 `;`。每次保存都会加载并检查脚本。有些检查仍会显示 FAIL：按 `Esc` 看看。
count.goal.full: |-
  按 `:`，运行 `edit garden.rhai`，在第 11 行改用 `wants - has`
count.hint.1: |-
  缺少的株数，就是花园想要的减去现有的。
count.hint.2: |-
  如果报错说需要 `;`，那是它所指那一行的上一行漏了。
count.hint.3: |-
  第 11 行应为 `let missing = wants - has;`。保存并关闭编辑器。
surplus.task: |-
  现在它能补上任何空缺，连沉睡时错过的也能补。但检查还会要求**更小**的花圃，而脚本从不拔掉植物。第 12 行表示多出几株（`extra`）。用 `has` 和 `wants` 把它算出来。
surplus.goal.converges: |-
  运行 `edit garden.rhai`，修好第 12 行，让脚本收敛。
surplus.goal.restart: |-
  它经得起重启，哪怕一轮才进行到一半。
surplus.goal.idempotent: |-
  它是幂等的：第二轮什么也不写。
surplus.hint.1: |-
  `controller check garden.rhai` 会说明哪次运行失败、如何失败。
surplus.hint.2: |-
  花圃想要 1 株，现有 3 株，就多出 2 株。
surplus.hint.3: |-
  第 12 行应为 `let extra = has - wants;`。
free.explain: |-
  刚才的检查丢弃了事件、重复了事件，还让你的脚本在两次写入之间崩溃。你没有为这些写过一行代码。只要每一轮都**从现状出发**，就不必知道出过什么错。
report.task: |-
  还剩一个 FAIL：花园没有 status。在第 19 行下面，照着那行的示例加一行，**报告**脚本看到了几株植物。`#{ }` 里放有名字的字段；`//` 后面是注释，不起任何作用。
report.goal.status: |-
  运行 `edit garden.rhai`，加一行 `set_status`，让各项都是 ok。
report.goal.honest: |-
  按 `Esc`，再按 `1`。脚本必须报告空缺，而不是愿望。
report.hint.1: |-
  status 说的是现有什么，而不是想要什么。
report.hint.2: |-
  新的一行放在最后一个 `}` 之前，行首不要有 `//`。
report.hint.3: |-
  加上 `set_status(#{ plants: has });` 并保存。然后按 `Esc` 和 `1`。
further.explain: |-
  还有一个缺陷。缓存滞后时，脚本可能为一个空缺种两次，之后还得拔掉多余的。想看解决办法，就在你自己的 shell 里运行 `kubeloop controller new my`，再找找 `expecting()`。
takeaway: |-
  **观察、比较、行动、报告**。这样写成的循环经得起你没料到的故障，因为每一轮都从现状出发。
