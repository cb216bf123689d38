title: |-
  发布到一半
summary: |-
  一小时前开始的发布，既没完成，也没失败。
ticket.task: |-
  > 我一小时前开始发布 `$APP` 的 `server:$NEW`，后来有事走开了。这个构建没问题，我们今天就要用。你能把它做完吗？
ticket.goal.released: |-
  `$APP` 的四个 Pod 都运行 `server:$NEW` 且就绪。
ticket.goal.probed: |-
  它们仍有会询问应用的就绪探针。
ticket.rule.serving: |-
  至少有三个 Pod 就绪。
ticket.hint.1: |-
  有两个障碍。新 Pod 为什么没就绪？又为什么一直没有超过期限？
ticket.hint.2: |-
  对照新 Pod 的事件和日志。再仔细读 Deployment 的 spec。
ticket.hint.3: |-
  在 Deployment 上按 `e`。把探针的端口改成日志里的那个，并删掉 `paused`。
takeaway: |-
  新版本换了端口，所以探针失败，而且有人暂停了上线。暂停的 Deployment **不会超过期限**，所以没有任何求救信号。在探针随应用一起更新之前，它拦住发布是对的。
