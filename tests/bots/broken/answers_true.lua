-- expect: illegal
-- says: boolean
function move(game)
  return true -- here
end
