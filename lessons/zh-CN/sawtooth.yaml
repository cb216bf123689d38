title: |-
  锯齿
summary: |-
  负载平稳，Pod 却涨上去，掉到两个，又涨上去。
ticket.task: |-
  > `$APP` 的负载很平稳，Pod 却涨上去，掉到 2 个，又涨上去。我们从 Git 部署它，这一点不能变。你弄好之后，我们会加大负载，Pod 应该跟上。
ticket.goal.steady: |-
  `$APP` 保持在负载所需的规模。
ticket.goal.range: |-
  它的自动扩缩器仍可缩到 2 个 Pod，扩到 12 个。
ticket.goal.git: |-
  Git 仍负责部署和自愈，并保持 Synced。
ticket.hint.1: |-
  留意步骤。谁调高了 Deployment 的 `replicas`，谁又调低了它？
ticket.hint.2: |-
  两个循环想让同一个字段取不同的值。看看 `git show HEAD:deployment.yaml`。
ticket.hint.3: |-
  把数量交给自动扩缩器。用 `edit deployment.yaml` 删掉 `replicas` 那一行，再运行 `git commit -am "Drop replicas"`。
takeaway: |-
  Git 说要 2 个，自动扩缩器说要更多，两个循环互相推翻。**一个字段只该有一个属主**。从 Git 里删掉 `replicas` 可行，不过那次应用会把它重置为 1，仅此一次。让 Application `ignore` `/spec/replicas` 也可行，而且数量不会下跌。
