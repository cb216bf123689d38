resources: [../cycle-b]
