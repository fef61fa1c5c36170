-- expect: error
-- says: debug does not exist
function move(game)
  return debug.getinfo(1) -- here
end
