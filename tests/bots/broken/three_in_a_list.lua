-- expect: illegal
-- says: three or more
function move(game)
  return { 1, 1, 1 } -- here
end
