# The chapters of the menu, in order. A lesson names its own in its `course` field.
- id: wanting-and-having
  title: {en: Wanting and having, zh-CN: 想要与现有, zh-TW: 想要與現有}
- id: counting-by-label
  title: {en: Counting by label, zh-CN: 按标签计数, zh-TW: 依標籤計數}
- id: present-but-not-working
  title: {en: Present but not working, zh-CN: 存在却不工作, zh-TW: 存在卻不運作}
- id: changing-versions
  title: {en: Changing versions, zh-CN: 更换版本, zh-TW: 更換版本}
- id: why-the-loop-survives
  title: {en: Why the loop survives, zh-CN: 循环为何可靠, zh-TW: 迴圈為何可靠}
- id: the-neighbours
  title: {en: The neighbours, zh-CN: 左邻右舍, zh-TW: 左鄰右舍}
- id: a-model-of-your-own
  title: {en: A model of your own, zh-CN: 你自己的模型, zh-TW: 你自己的模型}
- id: challenges
  title: {en: Challenges, zh-CN: 挑战, zh-TW: 挑戰}
- id: drills
  title: {en: Drills, zh-CN: 演练, zh-TW: 演練}
