-- expect: illegal
-- says: count from 1
function move(game)
  return "a0" -- here
end
