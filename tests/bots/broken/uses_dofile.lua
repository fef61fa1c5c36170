-- expect: error
-- says: dofile does not exist
function move(game)
  dofile("other.lua") -- here
end
