<script lang="ts"></script>

<p>Finished</p>
