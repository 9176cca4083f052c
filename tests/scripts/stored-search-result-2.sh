life merge fixtures/search-2.ron
