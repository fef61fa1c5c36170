-- expect: load
-- says: ==
function move(game)
  if game.me = 1 then return 1 end -- here
end
