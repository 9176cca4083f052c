life merge fixtures/search-1.ron
life merge fixtures/search-1.ron --json
