-- expect: error
-- says: Did you mean play?
function move(game)
  game:position():paly(1) -- here
end
