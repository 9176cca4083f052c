life info samples/good/glider.rle
life info samples/good/placed.rle --json
life info samples/good/empty.rle
life info samples/good/forum-post.rle
