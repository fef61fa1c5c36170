-- expect: error
-- says: no move has been played
function move(game)
  game:position():undo() -- here
end
