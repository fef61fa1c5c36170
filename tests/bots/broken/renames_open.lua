-- expect: error
-- says: io.open does not exist
local open = io.open
function move(game)
  open("notes.txt") -- here
end
