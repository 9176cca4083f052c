life convert fixtures/workspace-1.ron --slot g
life info fixtures/workspace-1.ron --slot m
life convert fixtures/workspace-1.ron --slot z
