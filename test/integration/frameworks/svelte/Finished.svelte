<p>Finished</p>
