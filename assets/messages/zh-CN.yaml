steps.you: 你
