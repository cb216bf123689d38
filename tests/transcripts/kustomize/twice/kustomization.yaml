resources: [../base, ../base]
