-- expect: illegal
-- says: row = 1
function move(game)
  return { x = 1, y = 1 } -- here
end
